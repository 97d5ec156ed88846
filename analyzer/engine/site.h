#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "analyzer/engine/rule_index.h"
#include "analyzer/engine/rule_set.h"
#include "analyzer/fixes/name_speller.h"
#include "analyzer/semantic/call_graph.h"
#include "analyzer/semantic/flow_builder.h"
#include "analyzer/source/source_text.h"

namespace att {

/// A place in a file that patterns can start from. Its words last only while it is visited.
struct Site {
  SiteKind kind;
  std::string_view key;        // What the index is asked for.
  NodeId node;                 // What `$it` means and `used` asks about.
  ByteRange range;             // What a finding points at.
  std::string_view name;       // `{name}`: the API, member or variable.
  std::string_view api;        // What `of` asks about.
  NodeId reference = kNoNode;  // What `rename` renames.
  NodeId call = kNoNode;
  NodeId receiver = kNoNode;
  NodeId value = kNoNode;  // What is assigned.
  Kind receiverKind = Kind::Unknown;
  std::size_t inputArguments = 0;  // An operation's positions count from after its input.
};

/// What holds for a whole run.
struct RunContext {
  const RuleSet& rules;
  const RuleIndex& index;
  const Target& target;
  bool listsExports = false;
  bool listsApiUses = false;
};

/// What the rules see of one Python file.
struct FileContext {
  const RunContext& run;
  const Model& model;
  const Tree& tree;
  const Guards& guards;
  const CallGraphBuilder& calls;
  FlowBuilder& flow;
  const ImportPlacer& placer;
  NameSpeller& speller;
  const SourceText& source;
};

using MentionPlaces = StringMap<std::vector<NodeId>>;

/// Walks the file once. Gives each site that the index wants, and gathers what the file mentions.
void findSites(const FileContext& file, const std::function<void(const Site&)>& visit,
               MentionPlaces& mentions);

/// The argument or assigned value that a pattern calls `parameter`.
Argument argumentAt(const FileContext& file, const Site& site, const Pattern& pattern,
                    std::string_view parameter);

}  // namespace att
