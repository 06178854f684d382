#pragma once

#include <algorithm>

#include "inference/corrected_law.hpp"
#include "record/codec.hpp"
#include "selection/verdict.hpp"

// The name of each option and field. One row writes it, reads it back and sets it by name.
// A table stands after those of the structs that its members hold.

namespace wasserfit::detail {

template <>
inline constexpr auto table<FitOptions> = std::array{
    Field<FitOptions>{"method", [](const FitOptions& options) { return encode(options.method); },
                      [](FitOptions& options, const Record& name) {
                        options.method = decoded<Method>(name);
                        options.method_named = true;
                      }},
    row<&FitOptions::log>("log"),
    row<&FitOptions::fixed>("fixed"),
    row<&FitOptions::trim>("trim"),
    row<&FitOptions::zeros>("zeros", 2),
    row<&FitOptions::support>("support", 2),
};

template <>
inline constexpr auto table<InferenceOptions> = std::array{
    row<&InferenceOptions::quantiles>("quantiles"),
    row<&InferenceOptions::return_periods>("return_periods"),
    row<&InferenceOptions::level>("level"),
    row<&InferenceOptions::draws>("draws", 1),
    row<&InferenceOptions::robust>("robust", 1),
    row<&InferenceOptions::seed>("seed", 1),
    row<&InferenceOptions::intervals>("intervals", 2),
    row<&InferenceOptions::at>("at"),
    row<&InferenceOptions::side>("side", 2),
    row<&InferenceOptions::shape_prior>("shape_prior", 0, true),
    row<&InferenceOptions::tail>("tail", 2),
    row<&InferenceOptions::per_year>("per_year", 0, true),
};

/// The options that a fit's record leaves out, since its lists of estimates state them.
inline constexpr auto listed_options =
    std::to_array<std::string_view>({"quantiles", "return_periods", "at"});

template <>
inline constexpr auto table<CompareOptions> = std::array{
    row<&CompareOptions::draws>("draws"), row<&CompareOptions::seed>("seed"),
    row<&CompareOptions::log>("log"),     row<&CompareOptions::quantiles>("quantiles"),
    row<&CompareOptions::level>("level"),
};

template <>
inline constexpr auto table<MapOptions> = std::array{
    row<&MapOptions::extrapolate>("extrapolate"),
    row<&MapOptions::split_ties>("split_ties"),
    row<&MapOptions::delta>("delta"),
    row<&MapOptions::seed>("seed"),
};

template <>
inline constexpr auto table<StudyOptions> = std::array{
    row<&StudyOptions::n>("n"),
    row<&StudyOptions::methods>("methods"),
    row<&StudyOptions::fixed>("fixed"),
    row<&StudyOptions::trim>("trim"),
    row<&StudyOptions::repetitions>("repetitions"),
    row<&StudyOptions::quantile>("quantile"),
    row<&StudyOptions::level>("level"),
    row<&StudyOptions::draws>("draws"),
    row<&StudyOptions::seed>("seed"),
};

template <>
inline constexpr auto table<Estimate> = std::array{
    row<&Estimate::estimate>("estimate"),   row<&Estimate::standard_error>("standard_error"),
    row<&Estimate::corrected>("corrected"), row<&Estimate::lower>("lower"),
    row<&Estimate::upper>("upper"),
};

template <>
inline constexpr auto table<QuantileEstimate> = std::array{
    row<&QuantileEstimate::probability>("probability"),
    row<&QuantileEstimate::return_period>("return_period", 0, true),
    row<&QuantileEstimate::observed>("observed"),
};

template <>
inline constexpr auto table<ProbabilityEstimate> = std::array{
    row<&ProbabilityEstimate::value>("value"),
    row<&ProbabilityEstimate::exceedance>("exceedance"),
    row<&ProbabilityEstimate::return_period>("return_period"),
};

template <>
inline constexpr auto table<Knots> =
    std::array{row<&Knots::logits>("logits"), row<&Knots::values>("values")};

template <>
inline constexpr auto table<Warning> =
    std::array{row<&Warning::code>("code"), row<&Warning::message>("message")};

template <>
inline constexpr auto table<Inference> = std::array{
    row<&Inference::params>("params"),
    row<&Inference::mean>("mean"),
    row<&Inference::sd>("sd"),
    row<&Inference::zero_share>("zero_share", 0, true),
    row<&Inference::quantiles>("quantiles"),
    row<&Inference::probabilities>("probabilities", 2),
    row<&Inference::p_value>("p_value"),
    row<&Inference::interval_method>("interval_method"),
    row<&Inference::interval_estimator>("interval_estimator", 0, true),
    row<&Inference::covariance>("covariance", 1),
    row<&Inference::notes>("notes"),
};

template <>
inline constexpr auto table<Sampling> = std::array{
    row<&Sampling::threshold>("threshold", 0, true),
    row<&Sampling::tail>("tail", 0, true),
    row<&Sampling::per_year>("per_year", 0, true),
};

/// What a fit adds to its estimates.
template <>
inline constexpr auto table<Fit> = std::array{
    row<&Fit::distance>("distance"),
    row<&Fit::unexplained>("unexplained"),
    row<&Fit::excluded>("excluded"),
    row<&Fit::warnings>("warnings"),
    row<&Fit::sd_bounds>("sd_bounds", 0, true),
    row<&Fit::summary_distance>("summary_distance", 0, true),
    flag_row<&Fit::distance_of_values>("distance_of_values"),
    // Older files have none, and are of complete data.
    Field<Fit>{"censored", [](const Fit& fit) { return encode(fit.censored); },
               [](Fit& fit, const Record& count) { fit.censored = count.whole(); }, 0, true},
    flag_row<&Fit::truncated>("truncated"),
    row<&Fit::identified>("identified", 0, true),
    row<&Fit::loglik>("loglik", 0, true),
    row<&Fit::aic>("aic", 0, true),
};

template <>
inline constexpr auto table<AcrossFamilies> = std::array{
    row<&AcrossFamilies::weights>("weights"),
    row<&AcrossFamilies::quantiles>("quantiles"),
    row<&AcrossFamilies::probabilities>("probabilities"),
    row<&AcrossFamilies::advice>("advice"),
};

template <>
inline constexpr auto table<Provenance> = std::array{
    row<&Provenance::group>("group", 0, true),
    row<&Provenance::column>("column"),
    row<&Provenance::missing>("missing"),
};

template <>
inline constexpr auto table<Verdict> = std::array{
    row<&Verdict::rejected>("rejected"), row<&Verdict::test>("test"),
    row<&Verdict::use>("use"),           row<&Verdict::endorsed>("endorsed"),
    row<&Verdict::advice>("advice"),     row<&Verdict::units>("units"),
};

template <>
inline constexpr auto table<QuantileDifference> = std::array{
    row<&QuantileDifference::probability>("probability"),
    row<&QuantileDifference::a>("a"),
    row<&QuantileDifference::b>("b"),
    row<&QuantileDifference::ratio>("ratio", 0, true),
};

template <>
inline constexpr auto table<Comparison> = std::array{
    row<&Comparison::distance>("distance"),
    row<&Comparison::location_squared>("location_squared"),
    row<&Comparison::scale_squared>("scale_squared"),
    row<&Comparison::shape_squared>("shape_squared"),
    row<&Comparison::w1>("w1"),
    row<&Comparison::p_value>("p_value"),
    row<&Comparison::rank_p_value>("rank_p_value"),
    row<&Comparison::quantile_differences>("quantile_differences"),
    row<&Comparison::level>("level"),
    row<&Comparison::log>("log"),
    row<&Comparison::summary_distance>("summary_distance", 0, true),
    row<&Comparison::notes>("notes"),
};

template <>
inline constexpr auto table<Quantizer> = std::array{
    row<&Quantizer::levels>("levels"),
    row<&Quantizer::shares>("shares"),
    row<&Quantizer::edges>("edges"),
    row<&Quantizer::distance>("distance"),
    row<&Quantizer::summary_distance>("summary_distance", 0, true),
    row<&Quantizer::notes>("notes"),
};

template <>
inline constexpr auto table<Performance> = std::array{
    row<&Performance::truth>("truth"),       row<&Performance::bias>("bias"),
    row<&Performance::rmse>("rmse"),         row<&Performance::n_variance>("n_variance"),
    row<&Performance::theory>("theory"),     row<&Performance::cramer_rao>("cramer_rao"),
    row<&Performance::below>("below"),       row<&Performance::corrected_below>("corrected_below"),
    row<&Performance::coverage>("coverage"),
};

template <>
inline constexpr auto table<StudyRow> = std::array{
    row<&StudyRow::method>("method"),     row<&StudyRow::n>("n"),
    row<&StudyRow::failures>("failures"), row<&StudyRow::mean_cost>("mean_cost"),
    row<&StudyRow::rejected>("rejected"), row<&StudyRow::quantities>("quantities"),
};

template <>
inline constexpr auto table<Parameter> =
    std::array{row<&Parameter::name>("name"), row<&Parameter::lower>("lower"),
               row<&Parameter::upper>("upper")};

}  // namespace wasserfit::detail
