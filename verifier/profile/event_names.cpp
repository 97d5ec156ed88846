#include <algorithm>

#include "verifier/input/frames.h"
#include "verifier/profile/trace.h"

// How PyTorch's, Ascend's, Paddle's and MindSpore's profilers name what they record.

namespace att::verify {
namespace {

bool holdsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return hasSubstring(text, part); });
}

Activity activityOfTask(std::string_view name, std::string_view type) {
  if (name.starts_with("hcom_")) return Activity::DeviceCollective;
  if (holdsAny(type, {"DMA", "MEMCPY"})) return Activity::Copy;
  if (holdsAny(type, {"EVENT", "NOTIFY", "PROFILING", "_SQE", "PLACE_HOLDER", "WRITE_VALUE", "HCCL",
                      "COMMUNICATION"}))
    return Activity::Ignored;
  return holdsAny(type, {"AI_CPU", "AICPU"}) ? Activity::SlowCoreKernel : Activity::Kernel;
}

Activity activityOnHost(std::string_view category, std::string_view name) {
  if (name.starts_with("ProfilerStep#") || name.starts_with("ProfileStep#")) return Activity::Step;
  if (name.starts_with("enumerate(DataLoader)") || category == "dataloader")
    return Activity::Loader;
  if (name.starts_with("Optimizer.step") || category == "optimization") return Activity::Optimiser;
  if (holdsAny(name, {"@opCompile", "@aclopCompileAndExecute", "_compile.compile_inner"}))
    return Activity::Compile;
  if (name.starts_with("gloo:") || name.starts_with("nccl:") || name.starts_with("hccl:"))
    return Activity::HostCollective;
  // A build of PyTorch without Kineto gives no categories.
  if (category.empty() && (name.starts_with("aten::") || name.starts_with("autograd::")))
    return Activity::Operator;
  if (category != "cpu_op" && category != "operator") return Activity::Ignored;
  // These only queue a collective.
  if (name.starts_with("c10d::") || name == "record_param_comms") return Activity::Ignored;
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return hasSubstring(name, "::") || stem.ends_with("Backward") ? Activity::Operator
                                                                : Activity::HostSpan;
}

Activity activityOf(std::string_view category, std::string_view name, std::string_view taskType) {
  if (!taskType.empty() || name.starts_with("hcom_")) return activityOfTask(name, taskType);
  if (category == "kernel")
    return toLower(name).starts_with("nccl") ? Activity::DeviceCollective : Activity::Kernel;
  if (isOneOf(category, {"gpu_memcpy", "gpu_memset", "memcpy", "memset"})) return Activity::Copy;
  if (category == "gpu_user_annotation") return Activity::Ignored;  // A copy of the host's label.
  if (category.empty() && name == "Computing") return Activity::Computing;
  if (category.empty() && name == "Communication(Not Overlapped)")
    return Activity::UncoveredCommunication;
  return activityOnHost(category, name);
}

}  // namespace

EventName classifyEvent(std::string_view category, std::string_view name,
                        std::string_view taskType) {
  constexpr std::string_view kProbeMark = "att_probe ";
  constexpr std::string_view kEngine = "autograd::engine::evaluate_function: ";
  if (category == "python_function" || name.starts_with(kProbeMark)) {
    SourceLine place =
        lineOfTraceFrame(name.substr(name.starts_with(kProbeMark) ? kProbeMark.size() : 0));
    if (place.empty() || category == "gpu_user_annotation") return {};
    return {"", std::move(place), Activity::SourceLine};
  }
  if (category == kMindSporeOnHost) {
    name.remove_prefix(name.rfind('/') + 1);  // As in "Default/BiasAdd-op1".
    return {std::string(name.substr(0, name.rfind("-op"))), {}, Activity::Operator};
  }
  const Activity activity = activityOf(toLower(category), name, taskType);
  if (name.starts_with(kEngine)) name.remove_prefix(kEngine.size());
  if (name.ends_with(" dygraph")) name.remove_suffix(std::string_view(" dygraph").size());
  return {std::string(name), {}, activity};
}

std::string collectiveKind(std::string_view name) {
  const std::string plain = replaceAll(toLower(name), "_", "");
  for (const std::string_view kind :
       {"allreduce", "allgather", "reducescatter", "alltoall", "broadcast", "barrier", "sendrecv",
        "send", "reduce", "gather", "scatter"}) {
    if (hasSubstring(plain, kind)) return std::string(kind);
  }
  return holdsAny(plain, {"recv", "receive"}) ? "receive"
                                              : std::string(name.substr(0, name.find("__")));
}

}  // namespace att::verify
