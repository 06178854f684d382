#include <chrono>
#include <cstring>

#include "binding.hpp"
#include "wasserfit/version.hpp"

namespace wasserfit::python {
namespace {

void bind_error(nb::module_& module) {
  const nb::handle type = PyErr_NewExceptionWithDoc(
      "wasserfit.Error", "Bad input of any kind. The message names the cause and the cure.",
      PyExc_ValueError, nullptr);
  module.attr("Error") = type;
  nb::register_exception_translator(
      [](const std::exception_ptr& failure, void* python_type) {
        try {
          std::rethrow_exception(failure);
        } catch (const Escaping& escaping) {
          escaping.error->restore();
        } catch (const Error& error) {
          // A message may quote a name that was cut in the middle of a character.
          const auto length = static_cast<Py_ssize_t>(std::strlen(error.what()));
          const auto message = nb::steal(PyUnicode_DecodeUTF8(error.what(), length, "replace"));
          PyErr_SetObject(static_cast<PyObject*>(python_type), message.ptr());
        }
      },
      type.ptr());
}

}  // namespace

Execution interruptible(unsigned threads) {
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread costs its whole switch interval, so it is done seldom.
  constexpr std::chrono::milliseconds interval(50);
  const auto check_signals = [interval](double) {
    thread_local Clock::time_point next;
    if (Clock::now() >= next) {
      const nb::gil_scoped_acquire acquire;
      next = Clock::now() + interval;
      if (acquire.is_valid() && PyErr_CheckSignals() != 0) {
        throw nb::python_error();
      }
    }
  };
  return {.threads = threads, .progress = check_signals};
}

nb::dict record(std::initializer_list<Field> fields) {
  nb::dict dict;
  for (const auto& [name, value] : fields) {
    dict[name] = value;
  }
  return dict;
}

nb::dict dict_of(const Params& params) { return dict_of(params, std::identity()); }

Params params_of(const Pairs& pairs) {
  Params params;
  for (const auto& [name, value] : pairs) {
    params.set(name, value);
  }
  return params;
}

}  // namespace wasserfit::python

NB_MODULE(_core, module) {
  using namespace wasserfit::python;
  // A global model whose quantile function refers to its own module lives until the process ends.
  nb::set_leak_warnings(false);
  module.attr("version") = wasserfit::version();
  bind_error(module);
  bind_distributions(module);
  bind_fits(module);
  bind_geometry(module);
  bind_batch(module);
}
