// Results: plain structs whose fields are declared once, for reading, for repr and for pickling.
#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "values.hpp"

namespace voxway::python {

/// A class whose repr lists its properties.
template <class T>
py::class_<T> shown(const py::module_& module, const char* name, const char* doc) {
  py::class_<T> type(module, name, doc);
  type.attr("__repr__") = py::module_::import("voxway._display").attr("fields_repr");
  return type;
}

/// Its pickle is a dictionary of its fields.
template <class T>
class Record : public py::class_<T> {
 public:
  Record(const py::module_& module, const char* name, const char* doc)
      : py::class_<T>(shown<T>(module, name, doc)) {
    const auto save = [fields = fields_](const T& self) {
      py::dict state;
      for (const Stored& field : *fields) state[field.name] = field.get(self);
      return state;
    };
    const auto restore = [fields = fields_](const py::dict& state) {
      auto self = std::make_unique<T>();
      for (const Stored& field : *fields) field.set(*self, state[field.name]);
      return self;
    };
    this->def(py::pickle(save, restore));
    this->attr("__reduce__") = py::module_::import("voxway._pickling").attr("reduce");
  }

  template <class Value, class Base>
  Record& field(const char* name, Value Base::* member) {
    this->def_readonly(name, member);
    return hidden_field(name, member);
  }

  /// One that is pickled, but is no property.
  template <class Value, class Base>
  Record& hidden_field(const char* name, Value Base::* member) {
    using Kept = std::conditional_t<std::is_enum_v<Value>, int, Value>;
    fields_->push_back(
        {name, [member](const T& self) { return py::cast(static_cast<Kept>(self.*member)); },
         [member](T& self, py::handle value) { self.*member = static_cast<Value>(value.cast<Kept>()); }});
    return *this;
  }

 private:
  struct Stored {
    const char* name;
    std::function<py::object(const T&)> get;
    std::function<void(T&, py::handle)> set;
  };

  std::shared_ptr<std::vector<Stored>> fields_ = std::make_shared<std::vector<Stored>>();
};

}  // namespace voxway::python
