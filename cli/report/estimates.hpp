#pragma once

#include "arguments/cover.hpp"
#include "output/fit_text.hpp"
#include "output/glosses.hpp"

// How a page states estimates. Each function returns markup.

namespace wasserfit::cli {

/// Such as "The 0.1 quantile (B10 life) is <b>3100 h</b> (95% interval 1400 to 5700). ".
std::string statement_of(const Record& fit, const Quantity& quantity, const Glosses& glosses,
                         std::string_view unit);

/// A table of the terminal, whose first row holds the titles. The column `use` stands out.
std::string table_of(const TextRows& lines, const Glosses& glosses = {}, std::string_view use = {},
                     bool endorsed = false);

/// Such as "Unit of the values: m³/s. "; empty without a unit.
std::string unit_sentence(const Cover& cover);

}  // namespace wasserfit::cli
