#pragma once

#include <vector>

/// A made-up life test at three voltages, stopped at 3,000 hours.
namespace wasserfit::life_test {

inline const std::vector<double> hours{1210, 1850, 2400, 3000, 3000, 3000, 410, 690, 880,
                                       1320, 1710, 3000, 95,   160,  240,  305, 480, 770};
inline const std::vector<double> running{0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0};
inline const std::vector<double> volts{10, 10, 10, 10, 10, 10, 15, 15, 15,
                                       15, 15, 15, 22, 22, 22, 22, 22, 22};

}  // namespace wasserfit::life_test
