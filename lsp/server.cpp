// One thread only reads messages, so that the other can see what is waiting. That one handles them
// in order, and checks when they pause: a burst of edits costs one check, and a newer edit breaks a
// check off. A request is always answered from a check of the text as it is then.

#include "lsp/server.h"

#include <thread>
#include <utility>

#include "analyzer/source/file_type.h"
#include "analyzer/source/uri.h"
#include "lsp/code_actions.h"
#include "lsp/disk_watch.h"
#include "lsp/hover.h"
#include "lsp/inbox.h"
#include "lsp/publisher.h"
#include "report/verdict.h"

namespace att {
namespace {

constexpr std::chrono::milliseconds kPollInterval(1000);
constexpr std::string_view kWatchId = "watch";
constexpr int kIncrementalSync = 2;
constexpr int kFileChanged = 2;

Json capabilitiesFor(const Client& client) {
  return {
      {"positionEncoding", nameOf(kColumnUnitNames, client.unit)},
      {"textDocumentSync",
       {{"openClose", true}, {"change", kIncrementalSync}, {"save", {{"includeText", true}}}}},
      {"notebookDocumentSync",
       {{"notebookSelector", Json::array({{{"notebook", "jupyter-notebook"}}})}}},
      {"hoverProvider", true},
      {"codeActionProvider",
       {{"codeActionKinds", Json::array({"quickfix", kFixAllKind})}, {"resolveProvider", true}}},
      {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
}

class Server {
 public:
  Server(Request request, LanguageChoice language, Inbox& inbox)
      : language_(language), inbox_(inbox), checker_(std::move(request), client_) {}

  int run() {
    for (;;) {
      const std::optional<Incoming> message = inbox_.take(patience());
      if (message && message->kind == Incoming::Kind::Notification && message->method == "exit")
        return stage_ == Stage::ShutDown ? 0 : 1;
      try {
        message ? handle(*message) : useIdleTime();
      } catch (const Json::exception& error) {
        refuse(message, RpcError::InvalidParams, error.what());
      } catch (const std::invalid_argument& error) {
        refuse(message, RpcError::InvalidParams, error.what());
      } catch (const std::exception& error) {
        refuse(message, RpcError::Internal, error.what());
      }
    }
  }

 private:
  enum class Stage : std::uint8_t { New, Running, ShutDown };

  enum class Glance : std::uint8_t { None, Due, Shown };

  [[nodiscard]] std::chrono::milliseconds patience() const {
    // A whole check cannot be broken off at every point, so it waits for a pause in the typing.
    constexpr std::chrono::milliseconds kPause(250);
    if (!isStale_) return kPollInterval;
    return glance_ == Glance::Shown ? kPause : std::chrono::milliseconds();
  }

  void refuse(const std::optional<Incoming>& message, RpcError code, std::string_view cause) {
    if (!message) isStale_ = false;  // Or it would fail again at once.
    if (message && message->kind == Incoming::Kind::Request)
      return sendError(message->id, code, cause);
    logMessage(MessageType::Error,
               message ? fmt::format("{}: {}", message->method, cause) : std::string(cause));
  }

  void handle(const Incoming& message) {
    switch (message.kind) {
      case Incoming::Kind::Request:
        return answer(message);
      case Incoming::Kind::Notification:
        if (stage_ == Stage::Running) notice(message.method, message.params);
        return;
      case Incoming::Kind::Response:
        if (message.id == kWatchId) isWatched_ = message.params.is_null();
        return;
      case Incoming::Kind::Invalid:
        return sendError(message.id, RpcError::InvalidRequest, "not a request or notification");
      case Incoming::Kind::Unparsed:
        open_.loseChange(message.params.get<std::string>());
        isStale_ = stage_ == Stage::Running;
        return sendError(nullptr, RpcError::Parse, "not JSON, or too large");
    }
  }

  void answer(const Incoming& request) {
    const auto& [kind, id, method, params, isCancelled] = request;
    if (stage_ == Stage::New && method == "initialize") return sendResult(id, initialize(params));
    if (stage_ == Stage::New)
      return sendError(id, RpcError::NotInitialized, "send `initialize` first");
    if (stage_ == Stage::ShutDown || method == "initialize")
      return sendError(id, RpcError::InvalidRequest, "too late for this request");
    if (method == "shutdown") {
      stage_ = Stage::ShutDown;
      isStale_ = false;
      return sendResult(id, nullptr);
    }
    if (isCancelled) return sendError(id, RpcError::Cancelled, "cancelled");
    if (method == "codeAction/resolve") return sendResult(id, resolve(params));
    if (method == "textDocument/hover") {
      const std::optional<TextContext> context = contextOf(params.at("textDocument"));
      return sendResult(id, context ? hoverAt(*context, params.at("position")) : Json());
    }
    if (method == "textDocument/codeAction") {
      const std::optional<TextContext> context = contextOf(params.at("textDocument"));
      return sendResult(id, context ? codeActionsFor(*context, params, checker_) : Json::array());
    }
    sendError(id, RpcError::MethodNotFound, "no such method");
  }

  Json initialize(const Json& params) {
    client_ = Client::of(params, language_);
    stage_ = Stage::Running;
    return {{"capabilities", capabilitiesFor(client_)},
            {"serverInfo", {{"name", "att-migrate"}, {"version", programVersion()}}}};
  }

  Json resolve(Json action) {
    const Json& identifier = memberAt(action, "/data");
    const std::optional<TextContext> context =
        identifier.is_null() ? std::nullopt : contextOf(identifier);
    try {
      if (context) action["edit"] = fixAllEdit(*context, checker_);
    } catch (const Failure& failure) {
      showMessage(
          MessageType::Warning,
          say("nothing was fixed: {}", "未做任何修复：{}", failure.message()).in(client_.language));
    }
    return action;
  }

  /// Empty for a text that is not open or not checked.
  std::optional<TextContext> contextOf(const Json& identifier) {
    const std::optional<TextPlace> place = open_.find(identifier.at("uri").get<std::string>());
    if (!place) return std::nullopt;
    // A fix must not rest on a file whose change has yet to be reported.
    noticeChangesOf([](const fs::path&) { return true; });
    if (isStale_) check([] { return false; });
    const ProjectCheck* result = checker_.checkOf(place->path);
    if (result == nullptr) return std::nullopt;
    return TextContext{client_, open_, *result, *place};
  }

  void notice(const std::string& method, const Json& params) {
    if (method == "initialized" && client_.watchesFiles) {
      const Json registration{
          {"id", kWatchId},
          {"method", "workspace/didChangeWatchedFiles"},
          {"registerOptions", {{"watchers", Json::array({{{"globPattern", "**/*"}}})}}}};
      sendRequest(kWatchId, "client/registerCapability",
                  {{"registrations", Json::array({registration})}});
    } else if (method == "workspace/didChangeWatchedFiles") {
      noticeEvents(params.at("changes"));
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      client_.changeFolders(params.at("event"));
      checker_.noteFolderChange();
      isStale_ = true;
    } else if (isOneOf(method,
                       {"textDocument/didOpen", "textDocument/didChange", "textDocument/didSave",
                        "textDocument/didClose", "notebookDocument/didOpen",
                        "notebookDocument/didChange", "notebookDocument/didClose"})) {
      synchronise(method, params);
    }
  }

  void synchronise(const std::string& method, const Json& params) {
    isStale_ = true;
    const std::optional<fs::path> path = open_.apply(method, params);
    if (!path) return;
    checker_.noteEdit(*path);
    glance_ = method.ends_with("/didChange") ? Glance::Due : Glance::None;
    if (method.ends_with("/didSave")) {
      watch_.takeChanges([&](const fs::path& other) { return other == *path; });
      checker_.noteDiskChange(*path);
    } else if (method.ends_with("/didOpen")) {
      for (const TextPlace& place : open_.textsOf(*path)) publisher_.forget(place.text->uri);
    }
  }

  void noticeEvents(const Json& events) {
    std::set<fs::path> changed;
    for (const Json& event : events) {
      const std::optional<fs::path> path = pathOfUri(event.at("uri").get<std::string>());
      if (!path) continue;
      const bool mayJoinProject =
          event.at("type") != kFileChanged && (typeByName(*path) || isFolder(*path));
      if (watch_.follows(*path) || ((mayJoinProject || path->filename() == ".gitignore") &&
                                    !liesInToolFolder(*path, client_.folderAround(*path))))
        changed.insert(*path);
    }
    watch_.takeChanges([&](const fs::path& path) { return changed.contains(path); });
    for (const fs::path& path : changed) checker_.noteDiskChange(path);
    isStale_ = isStale_ || !changed.empty();
  }

  void noticeChangesOf(const std::function<bool(const fs::path&)>& wanted) {
    for (const fs::path& path : watch_.takeChanges(wanted)) {
      checker_.noteDiskChange(path);
      isStale_ = true;
    }
  }

  void useIdleTime() {
    if (stage_ != Stage::Running) return;
    if (std::exchange(glance_, Glance::None) == Glance::Due && checker_.glance(open_)) {
      glance_ = Glance::Shown;
      return publisher_.publish(open_, checker_);
    }
    // An editor watches only its workspace folders.
    noticeChangesOf(
        [&](const fs::path& path) { return !isWatched_ || client_.folderAround(path).empty(); });
    // What mends a failure may be a file that we have never heard of.
    if (isStale_ || checker_.hasFailures()) check([&] { return inbox_.holdsEditOrEnd(); });
  }

  void check(const std::function<bool()>& isOvertaken) {
    const fs::file_time_type start = fs::file_time_type::clock::now();
    glance_ = Glance::None;
    isStale_ = !checker_.update(open_, isOvertaken);
    if (isStale_) return;
    watch_.follow(checker_.inputs(), start);
    publisher_.publish(open_, checker_);
  }

  LanguageChoice language_;
  Inbox& inbox_;
  Client client_;
  OpenFiles open_{client_};
  Checker checker_;
  Publisher publisher_{client_};
  DiskWatch watch_;
  Stage stage_ = Stage::New;
  Glance glance_ = Glance::None;
  bool isStale_ = false;
  bool isWatched_ = false;  // The editor has agreed to report changed files.
};

}  // namespace

int serveEditor(Request request, LanguageChoice language) {
  Inbox inbox;
  std::thread reader([&] { inbox.fillFrom(stdin); });
  const int status = Server(std::move(request), language, inbox).run();
  reader.join();
  return status;
}

}  // namespace att
