#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "analyzer/semantic/model.h"

namespace att {

/// Finds places that no pattern can describe. A rule names the check with `check:`, and gives the
/// text, the further conditions and the fix.
struct Check {
  std::string_view name;
  std::vector<NodeId> (*find)(const Model& model);
};

std::span<const Check> allChecks();

/// The names of the project's own methods called `cuda`.
std::vector<NodeId> findOwnCudaMethods(const Model& model);

/// Text that the user types: a variable of the environment, or an item of sys.argv.
std::vector<NodeId> findProgramInputs(const Model& model);

/// Reads of a device or backend setting that no function translates yet.
std::vector<NodeId> findSettingReads(const Model& model);

/// Methods called `cuda` in classes that have no `npu`.
std::vector<NodeId> findCudaOnlyMethods(const Model& model);

/// The first statement of a file that imports something.
std::vector<NodeId> findFirstImport(const Model& model);

/// NPU device names in a file that knows of no other accelerator.
std::vector<NodeId> findUnconditionalNpuNames(const Model& model);

/// Computed keys into data that was loaded from a file.
std::vector<NodeId> findKeysIntoLoadedData(const Model& model);

/// Subscripts such as `name[5]` and `name[:4] == "cuda"`, which count the letters of "cuda:".
std::vector<NodeId> findCutsAtCudaLength(const Model& model);

/// The devices in a dictionary that is passed as `device_map`.
std::vector<NodeId> findDeviceMapEntries(const Model& model);
/// Entries of a `map_location` dictionary that redirect a CUDA device but not its NPU twin.
std::vector<NodeId> findCudaOnlyLocationKeys(const Model& model);
/// What shows a file to be a config of mmengine or mmcv: `_base_`, `dict(type=...)` and the like.
std::vector<NodeId> findMmengineConfigMarks(const Model& model);

/// Tests of tensor data after which a result or variable has one dtype or another.
std::vector<NodeId> findBranchesOfTwoTypes(const Model& model);
/// Reads of a variable that only one arm of an earlier `if` assigns.
std::vector<NodeId> findNamesFromOneBranch(const Model& model);
/// Reads of a variable that only the body of an earlier loop assigns.
std::vector<NodeId> findNamesFromALoop(const Model& model);
/// Assignments, outside `__init__`, to an attribute of `self` that is no Parameter.
std::vector<NodeId> findPlainAttributeWrites(const Model& model);
/// Those of them that count, as in `self.calls += 1`.
std::vector<NodeId> findPlainAttributeUpdates(const Model& model);
/// Members of a layer that keep several layers with weights in a Python list.
std::vector<NodeId> findLayersInPlainLists(const Model& model);
/// `ctx.name = tensor` in the forward pass of a custom gradient.
std::vector<NodeId> findTensorsOnContexts(const Model& model);
/// Calls that change a list of the module from within a function.
std::vector<NodeId> findGlobalListChanges(const Model& model);

/// `cache = cat([cache, new])` in a loop, or the same with a past state in a layer.
std::vector<NodeId> findGrowingTensors(const Model& model);
/// Numbers that change with a loop and are passed to a function of the project.
std::vector<NodeId> findChangingArguments(const Model& model);
/// `x[mask]` with a boolean mask, read and assigned.
std::vector<NodeId> findMaskReads(const Model& model);
std::vector<NodeId> findMaskWrites(const Model& model);
/// Loops that pick the tokens of one expert after another.
std::vector<NodeId> findExpertLoops(const Model& model);
/// Losses that are summed or listed over steps with their graphs attached.
std::vector<NodeId> findAccumulatedLosses(const Model& model);
/// Calls of `eval()` on a model that a later loop of the function calls.
std::vector<NodeId> findEvaluationLoops(const Model& model);
/// Tensors for a collective that are an integer on some ranks and a float on others.
std::vector<NodeId> findRankDependentTypes(const Model& model);

/// Card numbers beyond the list that the file puts in ASCEND_RT_VISIBLE_DEVICES.
std::vector<NodeId> findCardsNotVisible(const Model& model);
/// Calls into a CUDA extension that the project builds.
std::vector<NodeId> findCudaExtensionCalls(const Model& model);
/// `kernel[grid](...)` for a Triton kernel of the project.
std::vector<NodeId> findTritonLaunches(const Model& model);

/// Reads of RANK_ID and its like that raise where the variable is not set.
std::vector<NodeId> findRankReadsWithoutDefault(const Model& model);
/// Strings that are keys to an object store.
std::vector<NodeId> findAccessKeys(const Model& model);
/// Calls of c2net's `prepare` in a `try` that catches only a failed import.
std::vector<NodeId> findSdkCallsUnderImportGuard(const Model& model);

}  // namespace att
