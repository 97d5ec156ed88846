#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "analyzer/project/project_reader.h"
#include "analyzer/workspace/parsed_file.h"
#include "rewriter/distributed/distribution.h"

namespace att::distributed {

struct ProgramFile {
  std::size_t number = 0;
  fs::path path;
  std::unique_ptr<ParsedFile> parsed;
  std::unique_ptr<Model> model;
  bool isImported = false;
  const std::vector<std::uint32_t>* inputLines =
      nullptr;  // For each line, if fixes have moved them.

  [[nodiscard]] const Tree& tree() const { return parsed->tree(); }
};

/// A node of one of the program's files. A missing one has no text, name, child or parent.
struct Place {
  const ProgramFile* file = nullptr;
  NodeId node = kNoNode;

  explicit operator bool() const { return file != nullptr && node != kNoNode; }
  [[nodiscard]] const Tree& tree() const { return file->tree(); }
  [[nodiscard]] const Model& model() const { return *file->model; }
  [[nodiscard]] bool is(NodeKind kind) const { return file != nullptr && tree().is(node, kind); }
  [[nodiscard]] std::string_view text() const { return *this ? tree().text(node) : ""; }
  [[nodiscard]] std::string_view name() const { return *this ? tree().name(node) : ""; }
  [[nodiscard]] Place at(NodeId other) const { return {file, other}; }
  [[nodiscard]] Place child(Role role) const {
    return *this ? at(tree().child(node, role)) : *this;
  }
  [[nodiscard]] Place parent() const { return *this ? at(tree().parent(node)) : *this; }
  [[nodiscard]] Place statement() const { return at(tree().statementOf(node)); }
  [[nodiscard]] std::vector<Place> children(Role role = Role::None) const;
  /// True if this is `outer` or lies under it.
  [[nodiscard]] bool isUnder(Place outer) const {
    return outer && file == outer.file && tree().within(node, outer.node);
  }
  /// This node and all under it.
  [[nodiscard]] std::vector<Place> subtree() const;
  /// The function around it, or the file's root.
  [[nodiscard]] Place function() const;
  /// Of a call, by keyword or position.
  [[nodiscard]] Place argument(std::string_view keyword,
                               std::optional<std::size_t> position = std::nullopt) const;
  /// Of a call of `x.name(...)`, the name; else "".
  [[nodiscard]] std::string_view methodName() const;
  /// In the input.
  [[nodiscard]] std::uint32_t line() const;
  /// "path:line"
  [[nodiscard]] std::string shown() const;

  bool operator==(const Place&) const = default;
  bool operator<(const Place& other) const;
};

/// The module that `--platform` adds. A trace takes it for a library.
inline bool isJobHelper(std::string_view text) {
  return hasSubstring(text.substr(0, 400), "OpenI or ModelArts job. Written by att-migrate");
}

/// Python files with all that they import, parsed and linked. Files that do not parse are left out.
class Program {
 public:
  Program(const Knowledge& knowledge, const std::vector<fs::path>& paths, const fs::path& root,
          const Disk& disk, const InputLines& inputLines, bool withNotebooks = false);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  [[nodiscard]] const std::deque<ProgramFile>& files() const { return files_; }
  /// Null for anything but a module of the project.
  [[nodiscard]] const ProgramFile* fileOf(const Value& module) const;

 private:
  ProjectIndex index_;
  ProjectReader reader_;
  Resolver resolver_;
  std::deque<ProgramFile> files_;
  std::map<std::string, const ProgramFile*> byModule_;
};

}  // namespace att::distributed
