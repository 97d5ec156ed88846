#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/base/strings.h"
#include "analyzer/semantic/value.h"

namespace att {

struct FunctionSummary {
  enum class Receiver : std::uint8_t { None, Instance, Class };

  std::vector<std::string> parameters;  // Named ones, positional first, with `self`.
  std::size_t positionalCount = 0;
  std::string variadic;  // The name of `*args`, or "".
  std::string name;
  std::string owner;  // The class of a method, or "".
  Receiver receiver = Receiver::None;
  bool isProperty = false;
  bool isTritonKernel = false;
  Value result;
  std::size_t resultItems = 0;  // If it returns nothing but tuples of one length, written out.
};

struct ClassSummary {
  std::vector<Value> bases;
  StringMap<Value> members;         // Methods, class attributes and what methods store on `self`.
  std::vector<std::string> fields;  // Annotated names in order, as a dataclass takes them.
};

struct ModuleSummary {
  std::vector<Value> starImports;
  std::optional<std::vector<std::string>> exported;  // A literal `__all__`.
};

/// The methods of one name, in all classes of the project.
struct Namesakes {
  /// A name that more classes share says too little about which one is called.
  static constexpr std::size_t kMost = 12;

  std::vector<std::string> fullNames;  // Sorted. Empty if there are too many.
  bool areTooMany = false;

  [[nodiscard]] bool empty() const { return fullNames.empty() && !areTooMany; }
};

/// What other files can see of a module. Functions and classes are keyed by their full names.
struct Definitions {
  StringMap<Value> globals;
  StringMap<FunctionSummary> functions;
  StringMap<ClassSummary> classes;
  ModuleSummary module;
  std::vector<std::string> imports;         // Modules of the project that it loads.
  std::vector<std::string> cudaExtensions;  // The last names of the modules that it builds.
  std::vector<std::string> importedNames;   // What it takes from them, as "module|name".
};

/// The project around one file. A module is named by its path without ".py" or "/__init__.py".
class ProjectView {
 public:
  virtual ~ProjectView() = default;

  /// The module that `import <dotted>` starts from in a file of `folder`, if the project has it.
  [[nodiscard]] virtual std::optional<std::string> findTopLevel(std::string_view folder,
                                                                std::string_view dotted) const = 0;
  [[nodiscard]] virtual std::optional<std::string> findSubmodule(std::string_view package,
                                                                 std::string_view name) const = 0;

  /// False while files are still being summarised; the functions below then know nothing.
  [[nodiscard]] virtual bool linked() const = 0;
  [[nodiscard]] virtual const ModuleSummary* moduleNamed(std::string_view module) const = 0;
  [[nodiscard]] virtual const Value* global(std::string_view module,
                                            std::string_view name) const = 0;
  [[nodiscard]] virtual std::span<const std::string> globalsOf(std::string_view module) const = 0;
  [[nodiscard]] virtual const FunctionSummary* function(std::string_view fullName) const = 0;
  [[nodiscard]] virtual const ClassSummary* classNamed(std::string_view fullName) const = 0;
  /// True if some file says `from <module> import <name>`.
  [[nodiscard]] virtual bool isImported(std::string_view module, std::string_view name) const = 0;
  /// True if some file builds a CUDA extension whose module has this last name.
  [[nodiscard]] virtual bool isCudaExtension(std::string_view name) const = 0;
  [[nodiscard]] virtual const Namesakes& methodsNamed(std::string_view name) const = 0;
};

}  // namespace att
