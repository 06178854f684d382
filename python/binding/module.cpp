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
          PyErr_SetObject(static_cast<PyObject*>(python_type), object_of(error.what()).ptr());
        }
      },
      type.ptr());
}

}  // namespace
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
  bind_extremes(module);
  bind_regress(module);
}
