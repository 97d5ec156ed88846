#include "analyzer/checks/checks.h"

#include <array>

namespace att {

std::span<const Check> allChecks() {
  static constexpr auto kChecks = std::to_array<Check>({
      {"mmengine-config", findMmengineConfigMarks},
      {"branch-of-two-types", findBranchesOfTwoTypes},
      {"name-from-one-branch", findNamesFromOneBranch},
      {"name-from-a-loop", findNamesFromALoop},
      {"plain-attribute-write", findPlainAttributeWrites},
      {"plain-attribute-update", findPlainAttributeUpdates},
      {"layers-in-plain-list", findLayersInPlainLists},
      {"tensor-on-context", findTensorsOnContexts},
      {"global-list-change", findGlobalListChanges},
      {"growing-tensor", findGrowingTensors},
      {"changing-argument", findChangingArguments},
      {"mask-read", findMaskReads},
      {"mask-write", findMaskWrites},
      {"expert-loop", findExpertLoops},
      {"accumulated-loss", findAccumulatedLosses},
      {"evaluation-loop", findEvaluationLoops},
      {"rank-dependent-type", findRankDependentTypes},
      {"card-not-visible", findCardsNotVisible},
      {"cuda-extension-call", findCudaExtensionCalls},
      {"triton-launch", findTritonLaunches},
      {"device-map-entry", findDeviceMapEntries},
      {"setting-read", findSettingReads},
      {"own-cuda-method", findOwnCudaMethods},
      {"program-input", findProgramInputs},
      {"cuda-only-method", findCudaOnlyMethods},
      {"first-import", findFirstImport},
      {"unconditional-npu-name", findUnconditionalNpuNames},
      {"key-into-loaded-data", findKeysIntoLoadedData},
      {"cut-at-cuda-length", findCutsAtCudaLength},
      {"cuda-only-location-key", findCudaOnlyLocationKeys},
      {"rank-read-without-default", findRankReadsWithoutDefault},
      {"access-key", findAccessKeys},
      {"sdk-call-under-import-guard", findSdkCallsUnderImportGuard},
  });
  return kChecks;
}

}  // namespace att
