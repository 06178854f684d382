#include <array>

#include "table/head.hpp"
#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

// Sums, means, other statistics, those that count only outside a phrase, and parts of names.
constexpr std::array<std::string_view, 5> lists = {
    "total,totals,subtotal,subtotals,sum,summe,gesamt,insgesamt,somme,suma,soma,totale,totaal",
    "mean,average,avg,mittel,mittelwert,durchschnitt,moyenne,promedio,gemiddelde",
    "median,min,max,minimum,maximum,std,stdev,stddev,deviation,variance,skew,skewness,kurtosis,"
    "percentile,quartile,standardabweichung",
    "n,sd,se,cv,iqr,sem,dev,count,anzahl,range,overall", "grand,sub,standard,st,error"};

// A word is known by its last ten characters, at six bits each and in any letter case.
std::uint8_t character_code(char c) {
  const bool in_name = is_digit(c) || c == '_' || (c & 0x80) != 0;
  return static_cast<std::uint8_t>(is_letter(c) ? lower(c) - 'a' + 1 : in_name ? 27 : 0);
}

struct Vocabulary {
  std::array<std::uint8_t, 256> codes = {};
  std::array<std::pair<std::uint64_t, std::size_t>, 1024> lists_by_word = {};

  Vocabulary() {
    for (std::size_t c = 0; c < codes.size(); ++c) {
      codes[c] = character_code(static_cast<char>(c));
    }
    lists_by_word.fill({0, lists.size()});
    for (std::size_t list = 0; list < lists.size(); ++list) {
      for (const std::string_view text : split_list(lists[list])) {
        std::uint64_t word = 0;
        std::ranges::for_each(text, [&](char c) { word = word << 6 | character_code(c); });
        lists_by_word[slot(word)] = {word, list};
      }
    }
  }

  std::size_t slot(std::uint64_t word) const {
    std::size_t i = word * 0x9e3779b97f4a7c15 >> 54;
    while (lists_by_word[i].first != 0 && lists_by_word[i].first != word) {
      i = (i + 1) % lists_by_word.size();
    }
    return i;
  }
};

const Vocabulary vocabulary;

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
  for (std::size_t i = 0; i < cell.size(); ++i) {
    std::uint64_t word = 0;
    for (; i < cell.size() && vocabulary.codes[static_cast<unsigned char>(cell[i])] != 0; ++i) {
      word = word << 6 | vocabulary.codes[static_cast<unsigned char>(cell[i])];
    }
    const std::size_t list = vocabulary.lists_by_word[vocabulary.slot(word)].second;
    best = std::min(best, list);
    phrase = phrase || (word != 0 && list == lists.size());
  }
  if (best > (phrase ? 2U : 3U)) {
    return std::nullopt;
  }
  return Wording{static_cast<Statistic>(std::min<std::size_t>(best, 2)), phrase};
}

}  // namespace wasserfit::cli::table
