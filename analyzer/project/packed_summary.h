#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analyzer/base/packing.h"
#include "analyzer/semantic/definitions.h"

// A module's definitions as entries, each under the key of the question that it answers.

namespace att {

enum class Question : std::uint8_t {
  Module,
  GlobalNames,
  Global,
  Function,
  Class,
  Method,
  Imported,
  CudaExtension
};

/// Never 0.
std::uint64_t keyOf(Question question, std::string_view name, std::string_view inner = {});

/// The number of entries, and then each one's key and bytes.
std::string packSummary(const Definitions& definitions, std::string_view module);

/// Most names in a summary start with that of its module.
struct SummaryPacker : Packer {
  std::string_view module;
};
struct SummaryUnpacker : Unpacker {
  std::string_view module;
};

template <typename Archive>
void transferName(Archive& archive, std::string& name) {
  if constexpr (Archive::kReads) {
    name = archive.textLike(archive.module);
  } else {
    archive.textLike(name, archive.module);
  }
}

template <typename Archive>
void transfer(Archive& archive, Value& value) {
  auto& [kind, origin, placement, rank, bound, viaSuper, name, text] = value;
  transferAll(archive, kind, origin, placement, rank, bound, viaSuper, text);
  transferName(archive, name);
}

template <typename Archive>
void transfer(Archive& archive, FunctionSummary& function) {
  auto& [parameters, positionalCount, variadic, name, owner, receiver, isProperty, isTritonKernel,
         result, resultItems] = function;
  transferAll(archive, parameters, positionalCount, variadic, name, receiver, isProperty,
              isTritonKernel, result, resultItems);
  transferName(archive, owner);
}

ATT_PACKED_FIELDS(ClassSummary, bases, members, fields)
ATT_PACKED_FIELDS(ModuleSummary, starImports, exported)

}  // namespace att
