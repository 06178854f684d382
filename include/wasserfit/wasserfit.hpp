#pragma once

#include "wasserfit/distribution.hpp"
#include "wasserfit/error.hpp"
#include "wasserfit/execution.hpp"
#include "wasserfit/fit.hpp"
#include "wasserfit/inference.hpp"
#include "wasserfit/model.hpp"
#include "wasserfit/rank.hpp"
#include "wasserfit/sample.hpp"
#include "wasserfit/study.hpp"
#include "wasserfit/version.hpp"
