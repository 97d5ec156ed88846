#pragma once

#include "analyzer/base/edit.h"
#include "rewriter/mindspore/aliases.h"
#include "rewriter/mindspore/gradient_plan.h"
#include "rewriter/mindspore/prelude.h"
#include "rewriter/mindspore/translation.h"

// An expression is rendered from the inside out, and copies the source wherever no mapping applies.
// Each outermost expression or statement that comes out different is one edit.

namespace att::mindspore {

/// One place that uses torch.
struct Use {
  Place place;
  std::string api;
  Fit fit = Fit::Exact;
  std::string counterpart;
  Message note;
  bool isChanged = true;
  bool isApi = true;  // False for a remark on other code, which the counts leave out.
};

struct ConvertedFile {
  std::vector<Edit> edits;  // Sorted and disjoint.
  std::vector<Use> uses;
};

class FileConverter {
 public:
  FileConverter(const Program& program, const ProgramFile& file, const Sorts& sorts,
                const TrainingFacts& facts)
      : root_{&file, 0},
        tree_(file.tree()),
        sorts_(sorts),
        facts_(facts),
        prelude_(program, file, sorts.hasStarImports()),
        isAlone_(program.files().size() == 1) {}

  ConvertedFile run() &&;

 private:
  using Code = std::optional<std::string>;

  /// A call's arguments, by the parameters of one mapping.
  struct Bound {
    const Mapping* mapping = nullptr;
    Place call;    // None for an attribute, or for an API that is passed as a value.
    Place object;  // Of a method.
    Code objectCode;
    std::map<std::string, std::vector<Place>> values;
    std::set<Place> dropped;
    std::string refused;     // An argument that the mapping lacks.
    bool isSpread = false;   // `*` or `**` hides some arguments.
    bool isGeneral = false;  // Each parameter stands for itself, as in a function that wraps it.
  };

  // call_forms.cpp
  [[nodiscard]] std::optional<Bound> bind(const Mapping& mapping, Place call, Place object) const;
  [[nodiscard]] bool isDroppable(Place call, std::string_view keyword, Place value) const;
  [[nodiscard]] bool passes(const Bound& bound, const std::string& parameter,
                            std::string_view test) const;
  [[nodiscard]] std::string unusedArgument(const Bound& bound, const Form& form) const;
  [[nodiscard]] bool repeatsWork(const Bound& bound, const Form& form) const;
  std::string fill(const Bound& bound, const Form& form, Place place);
  std::string fillParameters(const Bound& bound, std::string_view code, Place place);
  std::string valueOf(const Bound& bound, const Parameter& parameter, Place place);
  std::vector<std::string> argumentsAsWritten(const Bound& bound);
  std::string layOut(const Bound& bound, const std::vector<std::string>& arguments) const;
  /// Empty if no form takes the arguments; `cause` then says why.
  Code applyMappings(const std::vector<Mapping>& overloads, Place use, Place object, Message& cause,
                     const Code& objectCode = {});
  Code asFunction(const Mapping& mapping);
  std::string spell(std::string_view code, Place place);

  // convert_expressions.cpp
  const std::string& render(Place expression);
  std::string renderParts(Place expression);
  std::string operand(Place expression);
  Code convert(Place expression);
  Code convertApi(Place reference, const std::string& api);
  Code convertType(Place reference, const Mapping* mapping, const std::string& api);
  Code convertApiCall(Place call, const std::string& api);
  Code convertBuiltinCall(Place call);
  Code convertFormatted(Place expression);
  [[nodiscard]] bool isLearningRate(Place subscript) const;
  std::string leaveToHand(Place place, const std::string& api, const Message& cause = {});
  void record(Place place, const std::string& api, std::string_view code,
              const std::string& note = {});
  void remark(Place place, const std::string& api, Fit fit, const Message& note,
              bool isApi = false);

  // convert_members.cpp
  Code convertMethodCall(Place call);
  Code convertAttribute(Place attribute);
  Code convertLayerPart(Place attribute);
  Code convertMove(Place call);
  [[nodiscard]] std::string layerAt(Place object) const;
  [[nodiscard]] bool mayBeTensor(Place object, std::string_view member) const;

  // convert_in_place.cpp
  Code convertInPlace(Place call);
  Code computeInPlace(Place call, const std::string& start);
  Code reshapeShared(Place call, Place target, const std::string& start);
  /// True if a new value for the target would not reach all who can see the old one.
  [[nodiscard]] bool mustAssign(Place target, Place use) const;
  std::string write(Place target, const std::string& value, Place use, bool assigns);
  [[nodiscard]] bool isInPlaceCall(Place call) const;

  // convert_statements.cpp
  void visit(Place node);
  void visitBlock(Place block);
  /// "" removes the statement.
  Code convertStatement(Place statement);
  Code convertImport(Place statement);
  Code convertAssignment(Place statement, Place target);
  Code convertAugmented(Place statement);
  void convertClass(Place definition);
  void replace(Place node, const std::string& code);
  void addPrelude();

  // convert_training.cpp
  Code convertTrainingCall(Place call);
  void planTraining();
  void addGradientFunction(const GradientPlan& plan);
  struct Closure {
    Names declarations;
    Names results;
  };
  [[nodiscard]] Closure closureOf(const GradientPlan& plan) const;
  std::string objectiveOf(const GradientPlan& plan);
  std::string weightsOf(const GradientPlan& plan);

  // file_edits.cpp
  enum class Turn : std::uint8_t { After, Prelude, Opening, Remark, Before, Indent };
  void insertLines(std::uint32_t offset, Turn turn, std::string text);
  void addBefore(Place statement, std::string_view code, Turn turn = Turn::Before);
  void addAfter(Place statement, std::string_view code);
  void indent(ByteRange lines);
  [[nodiscard]] std::string editedText(Place statement) const;
  [[nodiscard]] std::vector<Edit> finishEdits() const;

  const Mappings& mappings_ = Mappings::builtIn();
  Place root_;
  const Tree& tree_;
  const Sorts& sorts_;
  Aliases aliases_{sorts_};
  const TrainingFacts& facts_;
  Prelude prelude_;
  std::map<NodeId, std::string> rendered_;
  std::map<Place, Use> uses_;
  std::vector<GradientPlan> plans_;
  std::map<ByteRange, std::string> replacements_;
  std::multimap<std::pair<std::uint32_t, Turn>, std::string> insertions_;
  std::set<Place> removed_;
  std::map<Place, std::string> rebinding_;  // Calls that become assignments, with their variables.
  std::string written_;  // All rendered code, in which the prelude looks for its names.
  std::string gradientsName_;
  bool isAlone_;
  bool usesTorch_ = false;  // It imports torch.
  bool hasArrays_ = false;  // The file imports a library whose objects have torch's method names.
};

}  // namespace att::mindspore
