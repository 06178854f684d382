#include <array>
#include <unordered_map>

#include "table/head.hpp"

namespace wasserfit::cli::table {
namespace {

// Sums, means, other statistics, those that count only outside a phrase, and parts of names.
constexpr std::array<std::string_view, 5> lists = {
    "total,totals,subtotal,subtotals,sum,summe,gesamt,insgesamt,somme,suma,soma,totale,totaal",
    "mean,average,avg,mittel,mittelwert,durchschnitt,moyenne,promedio,gemiddelde",
    "median,min,max,minimum,maximum,std,stdev,stddev,deviation,variance,skew,skewness,kurtosis,"
    "percentile,quartile,standardabweichung",
    "n,sd,se,cv,iqr,sem,dev,count,anzahl,range,overall", "grand,sub,standard,st,error"};

bool in_word(char c) { return is_letter(c) || is_digit(c) || c == '_' || (c & 0x80) != 0; }

// Takes a word and the byte after it. It is known by its last ten characters, at six bits each and
// in any letter case.
std::uint64_t take_word(std::string_view& text) {
  std::uint64_t word = 0;
  std::size_t i = 0;
  for (; i < text.size() && in_word(text[i]); ++i) {
    word = word << 6 | (is_letter(text[i]) ? static_cast<unsigned char>(text[i]) & 31U : 27);
  }
  text.remove_prefix(std::min(i + 1, text.size()));
  return word;
}

const auto list_of_word = [] {
  std::unordered_map<std::uint64_t, std::size_t> found(1024);
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (std::string_view words = lists[list]; !words.empty();) {
      found[take_word(words)] = list;
    }
  }
  return found;
}();

}  // namespace

std::optional<Wording> wording_of(std::string_view cell) {
  constexpr std::size_t longest = 40;
  // The usual cell is a number, a date, or a code such as A12.
  if (cell.empty() || cell.size() > longest ||
      (is_digit(cell.back()) && (is_digit(cell.front()) || cell.size() < 6))) {
    return std::nullopt;
  }
  std::size_t best = lists.size();
  bool phrase = false;
  while (!cell.empty()) {
    const std::uint64_t word = take_word(cell);
    const auto known = list_of_word.find(word);
    best = known == list_of_word.end() ? best : std::min(best, known->second);
    phrase = phrase || (word != 0 && known == list_of_word.end());
  }
  if (best > (phrase ? 2U : 3U)) {
    return std::nullopt;
  }
  return Wording{static_cast<Statistic>(std::min<std::size_t>(best, 2)), phrase};
}

}  // namespace wasserfit::cli::table
