#include "text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace wasserfit::cli {
namespace {

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  }
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead > 0xf4 || text.size() < length) {
    return 0;
  }
  unsigned code = lead & (0x7fU >> length);
  for (const char next : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if ((byte & 0xc0U) != 0x80) {
      return 0;
    }
    code = (code << 6) | (byte & 0x3fU);
  }
  const unsigned least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  // These would reverse the rest of the line, numbers included.
  const bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < least || code > 0x10ffff || surrogate || reorders ? 0 : length;
}

int exponent_of(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)))); }

std::string digits_text(double value, int digits) {
  const int first = exponent_of(value * (1 + 1e-15));
  if (first < -5 || first >= std::max(digits, 10)) {
    return fmt::format("{:.{}e}", value, digits - 1);
  }
  return fmt::format("{:.{}f}", value, std::max(digits - 1 - first, 0));
}

/// An option's flag is its name with dashes, but for the few that are listed.
Named<std::string> flags_by_name() {
  Named<std::string> flags;
  const auto add = [&](const std::string& name) {
    std::string flag = "--" + name;
    std::ranges::replace(flag, '_', '-');
    flags.set(name, flag);
  };
  for (const Record& options :
       {OptionTable<FitOptions>::get({}), OptionTable<InferenceOptions>::get({}),
        OptionTable<MapOptions>::get({}), OptionTable<StudyOptions>::get({})}) {
    std::ranges::for_each(options.fields(), add, &Record::Fields::value_type::first);
  }
  std::ranges::for_each(std::array{"counts", "weights", "family", "families", "levels", "threads"},
                        add);
  std::ranges::for_each(std::array{"censored", "failed", "lower", "upper", "entry", "censor_below",
                                   "censor_above", "also_below", "truncated"},
                        add);
  std::ranges::for_each(
      std::array{"time", "time_format", "block", "year_start", "min_coverage", "window",
                 "threshold", "separation", "loc", "scale", "given", "by"},
      add);
  flags.set("fixed", "--fix");
  flags.set("quantiles", "--quantile");
  flags.set("return_periods", "--return-period");
  flags.set("methods", "--method");
  for (const std::string command : {"fit", "rank", "regress", "extremes"}) {
    flags.set(command, "'wasserfit " + command + "'");
  }
  return flags;
}

void put_flags(Record& record, bool message) {
  if (auto* text = std::get_if<std::string>(&record.value); text != nullptr && message) {
    *text = with_flags(*text);
  } else if (auto* list = std::get_if<Record::List>(&record.value)) {
    for (Record& item : *list) {
      put_flags(item, message);
    }
  } else if (auto* fields = std::get_if<Record::Fields>(&record.value)) {
    for (auto& [key, field] : *fields) {
      const std::string_view name = key;
      if (name == "warnings" || name == "verdict" || name == "fits" || name == "extremes" ||
          name == "predictions") {
        put_flags(field, false);
      } else if (name == "message" || name == "notes" || name == "reason" || name == "error" ||
                 name == "advice") {
        put_flags(field, true);
      }
    }
  }
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    return std::string(text);
  }
  std::string result;
  while (!text.empty()) {
    const std::size_t length =
        kept.find(text[0]) == std::string_view::npos ? printable_length(text) : 1;
    if (length == 0) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    }
    result += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string with_flags(std::string_view message) {
  static const Named<std::string> flags = flags_by_name();
  std::string result;
  for (std::size_t tick = 0; (tick = message.find('`')) != std::string_view::npos;) {
    result += message.substr(0, tick);
    message.remove_prefix(tick);
    const std::size_t end = message.find('`', 1);
    const std::string* flag =
        end == std::string_view::npos ? nullptr : flags.find(message.substr(1, end - 1));
    result += flag == nullptr ? "`" : *flag;
    message.remove_prefix(flag == nullptr ? 1 : end + 1);
  }
  return result.append(message);
}

Record with_flags(Record record) {
  put_flags(record, false);
  return record;
}

std::string number_text(double value, double resolution) {
  if (std::isnan(value)) {
    return "-";
  }
  const bool resolved = resolution > 0 && std::isfinite(resolution);
  if (value == 0 || (resolved && std::abs(value) < 1e-9 * resolution)) {
    return "0";
  }
  if (std::isinf(value)) {
    return value > 0 ? "inf" : "-inf";
  }
  const int first = exponent_of(value);
  const int digits = resolved ? std::clamp(first - exponent_of(resolution) + 3, 2, 16) : 4;
  return digits_text(value, digits);
}

std::string rounded_text(double value, double step) {
  const double rounded = std::round(value / step) * step;
  return digits_text(
      rounded, std::clamp(exponent_of(rounded * (1 + 1e-12)) - exponent_of(1.5 * step) + 1, 1, 16));
}

std::string exact_text(double value) { return fmt::to_string(value); }

std::string percent_text(double share) {
  if (!std::isfinite(share)) {
    return std::isnan(share) ? "-" : "inf";
  }
  return share >= 0.00995 ? fmt::format("{:.1f}%", 100 * share)
                          : fmt::format("{:.2g}%", 100 * share);
}

std::string exact_percent_text(double share) { return fmt::format("{:.12g}%", 100 * share); }

std::string p_value_text(double p) {
  return std::isnan(p) ? "-" : p >= 0.001 ? fmt::format("{:.3f}", p) : fmt::format("{:.1g}", p);
}

std::string aic_text(double aic) { return std::isnan(aic) ? "-" : fmt::format("{:.2f}", aic); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string values_text(std::uint64_t n, std::uint64_t missing, std::uint64_t censored) {
  std::vector<std::string> parts;
  for (const auto& [count, kind] : {std::pair(censored, "censored"), {missing, "missing"}}) {
    parts.insert(parts.end(), count > 0 ? 1 : 0, fmt::format("{} {}", count, kind));
  }
  return counted(n, "value") + (parts.empty() ? "" : " (" + joined(parts, ", ") + ")");
}

std::string params_text(const Record& params) {
  std::string text;
  for (const auto& [name, value] : params.fields()) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ", ", name, value.number());
  }
  return text;
}

std::string wrapped(std::string_view paragraph) {
  constexpr std::size_t width = 90;
  std::string text;
  while (paragraph.size() > width && paragraph.rfind(' ', width) != std::string_view::npos) {
    const std::size_t space = paragraph.rfind(' ', width);
    text.append(paragraph.substr(0, space)).append("\n");
    paragraph.remove_prefix(space + 1);
  }
  return text.append(paragraph).append("\n");
}

std::string lines_text(const Record& sentences) {
  std::string text;
  for (const Record& sentence : sentences.list()) {
    text += sentence.text() + '\n';
  }
  return text;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

}  // namespace wasserfit::cli
