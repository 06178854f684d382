#include "regression/slopes.hpp"

#include "numerics/text.hpp"

namespace wasserfit::detail {

Slopes::Slopes(const Design& design, bool of_scale, const RegressionTerm* without)
    : design_(design),
      shares_(column_of(design.rows, [&](const Row& row) { return row.cell.count / design.n; })) {
  for (std::size_t t = 0; t < design.terms.size(); ++t) {
    const RegressionTerm& term = design.terms[t];
    for (std::size_t k = 0; term.of_scale == of_scale && &term != without && k < width_of(term);
         ++k) {
      sources_.emplace_back(t, k);
    }
  }
  if (sources_.empty()) {  // Eigen cannot point to a row of a matrix without columns.
    rows_.resize(0, shares_.size());
    return;
  }
  means_ = Column::Zero(std::ssize(sources_));
  Matrix columns(shares_.size(), means_.size());
  for (std::size_t i = 0; i < design.rows.size(); ++i) {
    columns.row(index_of(i)) = centred(design.codes(i));
  }
  means_ = columns.transpose() * shares_;
  columns.rowwise() -= means_.transpose();

  // A column of which less is new repeats the others, but for the rounding of its cells.
  constexpr double least_new_part = 1e-5;
  const Column spreads = (columns.cwiseAbs2().transpose() * shares_).cwiseSqrt();
  const Basis basis = orthonormal_basis(std::move(columns), shares_);
  for (Index j = 0; j < spreads.size(); ++j) {
    const double gain = j < basis.coefficients.cols() ? basis.coefficients(j, j) * spreads[j] : 0;
    if (!(gain > 0 && gain < 1 / least_new_part)) {
      fail("the term ", term_name(design.terms[sources_[static_cast<std::size_t>(j)].first]),
           " is collinear with those before it, so their effects cannot be told apart; drop one");
    }
  }
  change_ = basis.coefficients;
  rows_ = basis.vectors.transpose();
}

Column Slopes::centred(std::span<const double> codes) const {
  return column_of(sources_,
                   [&](const auto& source) {
                     const auto [t, k] = source;
                     return column_at(design_.terms[t], codes[t], k);
                   }) -
         means_;
}

Column Slopes::at(std::span<const double> codes) const {
  return change_.transpose() * centred(codes);
}

Column Slopes::least_squares(const Column& values) const {
  return rows_ * shares_.cwiseProduct((values.array() - shares_.dot(values)).matrix());
}

Column Slopes::in_own_terms(const Column& coefficients) const {
  Column own(size() + 1);
  own.tail(size()) = change_ * coefficients;
  own[0] = -means_.dot(own.tail(size()));
  return own;
}

}  // namespace wasserfit::detail
