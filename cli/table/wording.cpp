#include "table/wording.hpp"

#include <array>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

// Sums, means, other statistics, those that count only outside a phrase, and parts of names.
constexpr std::array<std::string_view, 5> lists = {
    "total,totals,subtotal,subtotals,sum,summe,gesamt,insgesamt,somme,suma,soma,totale,totaal",
    "mean,average,avg,mittel,mittelwert,durchschnitt,moyenne,promedio,gemiddelde",
    "median,min,max,minimum,maximum,std,stdev,stddev,deviation,variance,skew,skewness,kurtosis,"
    "percentile,quartile,standardabweichung",
    "n,sd,se,cv,iqr,sem,count,anzahl,range,overall", "grand,sub,standard,st,dev,error"};

struct Vocabulary {
  // The words by their first letter, each with its list.
  std::array<std::vector<std::pair<std::string_view, std::size_t>>, 256> words;

  Vocabulary() {
    for (std::size_t list = 0; list < lists.size(); ++list) {
      for (const std::string_view word : split_list(lists[list])) {
        words[static_cast<unsigned char>(word[0])].emplace_back(word, list);
      }
    }
  }
};

std::size_t list_of(std::string_view word) {
  static const Vocabulary vocabulary;
  for (const auto& [known, list] : vocabulary.words[static_cast<unsigned char>(lower(word[0]))]) {
    if (equal_in_any_case(word, known)) {
      return list;
    }
  }
  return lists.size();
}

}  // namespace

std::optional<Wording> wording_of(std::string_view cell) {
  constexpr std::size_t longest = 40;
  if (cell.empty() || cell.size() > longest || (is_digit(cell.front()) && is_digit(cell.back()))) {
    return std::nullopt;
  }
  const auto in_word = [](char c) { return is_letter(c) || is_digit(c) || (c & 0x80) != 0; };
  std::size_t best = lists.size();
  bool phrase = false;
  for (auto at = cell.begin(); (at = std::find_if(at, cell.end(), in_word)) != cell.end();) {
    const std::string_view word(at, std::find_if_not(at, cell.end(), in_word));
    const std::size_t list = list_of(word);
    best = std::min(best, list);
    phrase = phrase || list == lists.size();
    at += word.size();
  }
  if (best > (phrase ? 2U : 3U)) {
    return std::nullopt;
  }
  return Wording{static_cast<Statistic>(std::min<std::size_t>(best, 2)), phrase};
}

}  // namespace wasserfit::cli::table
