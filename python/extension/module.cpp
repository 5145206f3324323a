#include <string>

#include "bindings.hpp"
#include "logitude/error.hpp"
#include "logitude/version.hpp"

namespace logitude::python {
namespace {

void raise_as(const char* name, const Error& error) {
  const std::string text = error.message().spelled(Dialect::python);
  // A message may quote bytes of the data that are not text.
  const nb::object message =
      nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
  const nb::object type = nb::module_::import_("logitude._errors").attr(name);
  PyErr_SetObject(type.ptr(), message.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const RequestError& error) {
    raise_as("RequestError", error);
  } catch (const DataError& error) {
    raise_as("DataError", error);
  } catch (const NoAnswerError& error) {
    raise_as("NoAnswerError", error);
  }
}

}  // namespace
}  // namespace logitude::python

NB_MODULE(_engine, module) {
  using namespace logitude::python;
  // A notebook's history keeps results alive until the very end, which is no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = std::string(logitude::version()).c_str();
  bind_data(module);
  bind_partitions(module);
  bind_results(module);
  bind_verbs(module);
}
