#include <cmath>
#include <iomanip>
#include <numeric>
#include <random>
#include <regex>
#include <sstream>

#include "reading.hpp"

namespace wasserfit::cli {
namespace {

TEST(Sieve, PassesOverWhatIsCertain) {
  expect_accepted({
      {"year,x\nTotal,9\n2001,4\n2002,5\n", {4, 5}, "1 summary row (line 2)", x()},
      {"year,x\n2001,4\n2002,5\n\nStd. Dev.,0.7\nN,2\n", {4, 5}, "2 summary rows", x()},
      {"x,site\n4,u\n5,v\n9,TOTAL:\n", {4, 5}, "1 summary row"},
      {"site,x\nu,4\nu,5\nu Total,9\nv,1\nv,2\nv Total,3\nGrand Total,12\n",
       {4, 5, 1, 2},
       "3 summary rows"},
      {"site;x\nu;4,1\nv;5,2\nw;5,2\nMittelwert;4,83\nMax;5,2\n",
       {4.1, 5.2, 5.2},
       "2 summary rows"},
      {"site,x\nu,4\nv,5\nTotal,9\n", {4, 5}, "1 summary row", {.by = "site"}},
      {"site,x\nu,4\n#v,5\n# w,6\n", {4}, "2 comment lines"},
      {"year,x\n2001,4\n#2002,5\n", {4}, "1 comment line", x()},
  });
}

TEST(Sieve, KeepsLabelsThatOnlyLookLikeStatistics) {
  expect_accepted({
      {"state,x\nSC,4\nSD,5\nTN,7\n", {4, 5, 7}},
      {"year,x,wind\n2001,4,N\n2002,5,SE\n2003,7,NW\n2004,1,S\n", {4, 5, 7, 1}, "", x()},
      {"year,x,note\n2001,4,\n2002,5,mean of two gauges\n2003,7,\n", {4, 5, 7}, "", x()},
      {"part,x\nTotal,4\nSolid,1\nTotal,5\nSolid,2\nTotal,7\n", {4, 1, 5, 2, 7}},
      {"year,x,wind\n2001,4,NNE\n2002,5,N\n2003,7,WSW\n", {4, 5, 7}, "", x()},
      {"year,x,,,\n2001,4,,Mean,5.3\n2002,5,,Max,7\n2003,7,,,\n", {4, 5, 7}, "", x()},
      {"site,x\n\nt,3\n\nu,4\n\nv,5\n\nw,7\n\nz,1\n", {3, 4, 5, 7, 1}, "5 blank rows"},
      {"site,x\nu,3\nu,4\nu,5\nu,7\nu,2\n\nv,1\nv,9\n", {3, 4, 5, 7, 2, 1, 9}, "blank row"},
      {"model,x\ngumbel_min,4\ngev,5\n", {4, 5}},
      {"site,x\n" + repeat("Max Meadows,1\n", 3) + repeat("Elm,1\n", 7),
       std::vector<double>(10, 1)},
      {"rain,x\n0.5,4\ntrace,5\n1.5,7\n", {4, 5, 7}, "", x()},
      {"site,x\nu,4\n,5\nv,7\n,1\n", {4, 5, 7, 1}},
      {"lot,x\n#1,4\n#2,5\n", {4, 5}, "", {.column = "x", .by = "lot"}},
      {"lot,x\nA,3\n#1,4\n#2,5\n", {5}, "1 comment", {.where = {{"lot", "#2"}}}},
      {"1950,2000\n1951,980\n1952,730\n1953,640\n",
       {2000, 980, 730, 640},
       "no header",
       {.column = "2"}},
  });
}

TEST(Sieve, StopsAtADoubtThatEitherOptionSettles) {
  struct Doubt {
    std::string text;
    std::string column;
    std::string cell;
    int line;
  };
  for (const auto& [text, column, cell, line] :
       std::vector<Doubt>{{"firm,x\nShell,4\nTotal,77\nEni,5\n", "firm", "Total", 3},
                          {"name,x\nAnn,4\nBob,5\nMax,77\n", "name", "Max", 4},
                          {"year,x\n2001,4\n2002,5\nKeskiarvo,77\n", "year", "Keskiarvo", 4},
                          {"year,x\n2001,4\n2002,5\n,77\n", "year", "", 4},
                          {"site,year,x\nu,2001,4\nu,2002,5\nu,2003,68\nu,Razem,77\nv,2001,3\n",
                           "year", "Razem", 5},
                          {"lot,x\nA,4\n#1,77\nB,5\n", "lot", "#1", 3},
                          {"x\n4\n5\n11\n21\n36\n77\n", "x", "77", 7},
                          {"x\n77\n4\n5\n11\n21\n36\n", "x", "77", 2},
                          {"station,2019\nAvon,4\nBrue,5\nCam,7\n", "2", "2019", 1}}) {
    SCOPED_TRACE(text);
    TableOptions options = {.column = column == "2" ? "2" : "x"};
    std::ostringstream advice;
    advice << "--where '" << column << "!=" << cell << "' to leave the row out, or --keep '"
           << column << '=' << cell << "'";
    expect_refused(
        {{text, "line " + std::to_string(line) + ":", options}, {text, advice.str(), options}});
    options.keep = {{column, cell}};
    std::vector<double> kept = read(text, options).values;
    EXPECT_EQ(std::erase(kept, column == "2" ? 2019 : 77), 1U);
    options.keep = {};
    options.where = {{column, cell, false}};
    EXPECT_EQ(read(text, options).values, kept);
  }
}

TEST(Sieve, DoubtsUnknownLabelsAtTheEnd) {
  for (const int rows : {8, 2000}) {
    std::string sites = "key,x\n";
    std::string years = sites;
    for (int i = 0; i < rows; ++i) {
      const std::string value = i % 2 == 0 ? ",10.5\n" : ",31.5\n";
      sites += "site " + std::to_string(i) + value;
      years += std::to_string(1001 + i) + value;
    }
    expect_refused({{sites + "Keskiarvo,21.00\nKeskihajonta,11\n", "'key!=Keskiarvo'", x()},
                    {sites + "Razem," + std::to_string(21 * rows) + "\nP95,31\n", "!=Razem", x()},
                    {sites + "\nP5,11\nP50,19\nP95,31\n", "'key!=P5'", x()},
                    {years + "1001-3000,21.00\n", "'key!=1001-3000'", x()},
                    {years + "min,10.5\n25%,11\n50%,19\n75%,30\nmax,31.5\n", "'key!=25%'", x()}});
    EXPECT_THAT(read(sites + "All,21.0\n", x()).contents.report.notes,
                testing::ElementsAre(testing::HasSubstr("the mean of the values above")));
    EXPECT_EQ(read(sites + "\nP5,11\n", {.keep = {{"key", "P5"}}}).values.back(), 11);
  }
  expect_refused({{"x\n10.5\n31.5\n12\n30\n\n21.00\n", "line 7: '21.00'"}});
}

TEST(Sieve, PassesOverARepeatedHeaderOfYears) {
  const std::string part = "name,2019,2020\n" + repeat("u,1,2\n", 400);
  expect_accepted({{part + part, std::vector<double>(800, 2), "repeated", {.column = "2020"}}});
}

TEST(Sieve, DoubtsThousandsWhereRowsAreShort) {
  const std::string head = "year,x,note\n";
  expect_refused({{head + "2001,1,234\n2002,980\n", "line 2: '1,234' may be one number", x()},
                  {head + "2000,7,dry\n" + repeat("2001,980\n", 1999) + repeat("2002,1,234.5\n", 9),
                   "line 2002: '1,234.5'", x()}});
  expect_accepted({{head + "2001,1,234\n2002,980,\n", {1, 980}, "", x()},
                   {head + "2001,1,234\n2002\n", {1}, "1 missing", x()},
                   {head + "2001,1,234\n2002,980\n",
                    {1, 980},
                    "short row",
                    {.column = "x", .keep = {{"note", "", false}}}}});
}

TEST(Sieve, ReadsATableUnderSections) {
  expect_accepted({{"[Header]\nRun,7\n[Data]\nsite,x\nu,4\nv,5\n", {4, 5}, "title row", x()}});
}

// Writes a table of known values, with titles, totals and statistics in random places.
class Spreadsheet {
 public:
  explicit Spreadsheet(unsigned seed) : random_(seed) {
    text_ = pick({"", "", "Annual peaks\n", "Gauge 12, totals by year\nSource: a survey\n\n"});
    add_row("key", "x", "site");
    const std::size_t blocks = 1 + below(3);
    for (std::size_t block = 0; block < blocks; ++block) {
      std::vector<double> part(4 + below(12));
      std::ranges::generate(part, [&] { return static_cast<double>(400 + below(40'000)) / 4; });
      const std::size_t place = below(3);
      add_statistics(part, place == 0);
      for (const double value : part) {
        add_row(key(values.size()), number(value), "North");
        values.push_back(value);
      }
      add_statistics(part, place == 1);
    }
    add_statistics(values, below(2) == 0);
    text_ += pick({"", "", "\nSource: a survey\n"});
  }

  const std::string& text() const { return text_; }
  std::vector<double> values;

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::string key(std::size_t row) const {
    const std::string year = std::to_string(1950 + row);
    const std::array keys = {year, year + "-06-30", "Jun " + year,
                             "Gauge " + std::string(1, static_cast<char>('A' + row % 26)),
                             "S" + year};
    return keys[key_style_];
  }

  std::string number(double value) const {
    std::ostringstream out;
    out << std::fixed << std::setprecision(2) << value;
    return separator_ == ";" ? out.str().replace(out.str().size() - 3, 1, ",") : out.str();
  }

  void add_row(const std::string& key, const std::string& value, const std::string& site) {
    const std::array<std::vector<std::string>, 4> orders = {
        {{key, value}, {value, key}, {site, key, value}, {key, value, site}}};
    for (const std::string& cell : orders[order_]) {
      text_ += cell + separator_;
    }
    text_.back() = '\n';
  }

  void add_statistics(const std::vector<double>& of, bool wanted) {
    const auto n = static_cast<double>(of.size());
    const double sum = std::reduce(of.begin(), of.end());
    const double squares = std::inner_product(of.begin(), of.end(), of.begin(), 0.0);
    const std::vector<std::pair<std::string, double>> statistics = {
        {pick({"Total", "Sum", "Sub-total", "Grand total", "North Total", "Total (all)", "Summe"}),
         sum},
        {pick({"Mean", "Average", "Avg.", "Annual mean", "Mean 1950-1999", "Moyenne"}), sum / n},
        {pick({"SD", "Std Dev", "St. dev.", "Standard deviation", "STDEV"}),
         std::sqrt((squares - sum * sum / n) / (n - 1))},
        {pick({"Max", "Maximum"}), std::ranges::max(of)},
        {pick({"Min", "Minimum"}), std::ranges::min(of)},
        {pick({"N", "Count"}), n}};
    text_ += wanted ? pick({"", "\n"}) : "";
    for (std::size_t left = wanted ? 1 + below(3) : 0, i = below(6); left > 0; --left, ++i) {
      auto [label, value] = statistics[i % statistics.size()];
      if (below(3) == 0) {
        std::ranges::transform(label, label.begin(), [](char c) { return std::toupper(c); });
      }
      label += pick({"", "", ":", " "});
      const bool under_site = order_ > 1 && below(3) == 0;
      add_row(under_site ? "" : label, number(value), under_site ? label : pick({"", "North"}));
    }
  }

  std::mt19937 random_;
  std::size_t key_style_ = below(5);
  std::size_t order_ = below(4);
  std::string separator_ = pick({",", ";", "\t"});
  std::string text_;
};

TEST(Sieve, NeverTakesAStatisticForData) {
  constexpr unsigned tables = 1000;
  const std::regex advice("line [0-9]+: .*--where '(\\w+)!=([^']*)'");
  unsigned at_once = 0;
  for (unsigned seed = 0; seed < tables; ++seed) {
    const Spreadsheet sheet(seed);
    // A user who follows each refusal's advice must arrive at the clean result.
    for (TableOptions options = x();;) {
      try {
        ASSERT_EQ(read(sheet.text(), options).values, sheet.values) << sheet.text();
        at_once += options.where.empty() ? 1 : 0;
        break;
      } catch (const Error& error) {
        std::cmatch match;
        ASSERT_TRUE(std::regex_search(error.what(), match, advice) && options.where.size() < 20)
            << error.what() << "\n"
            << sheet.text();
        options.where.push_back({match[1], match[2], false});
      }
    }
  }
  EXPECT_GT(at_once, tables / 3);
}

}  // namespace
}  // namespace wasserfit::cli
