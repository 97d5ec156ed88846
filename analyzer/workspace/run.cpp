#include "analyzer/workspace/run.h"

#include <algorithm>
#include <new>
#include <numeric>
#include <set>

#include "analyzer/base/parallel.h"
#include "analyzer/project/dialects.h"
#include "analyzer/semantic/summarize.h"
#include "analyzer/workspace/source_digest.h"

namespace att {

ATT_PACKED_FIELDS(Version, parts)
ATT_PACKED_FIELDS(Target, torch, table, chip, style, paddle, mindspore, assumeGraph, origin, cloud,
                  requirement)
ATT_PACKED_FIELDS(DialectChoice, framework, withTorch, contested)

/// Without its path, which is that of its record.
template <typename Archive>
void transfer(Archive& archive, FileError& error) {
  auto& [path, line, message, inputOutput, cell] = error;
  transferAll(archive, line, message, inputOutput, cell);
}

namespace {

// Parsed files are kept for the second step up to this size; of the rest, the trees are spooled.
constexpr std::size_t kKeptTreeBytes = std::size_t{16} << 20;
// Fewer files are analysed in about the time that it takes to save them.
constexpr std::size_t kFewestFilesSaved = 16;

Digest cacheContextOf(const RunContext& run, const Settings& settings) {
  const auto& [rules, index, target, listsExports, listsApiUses] = run;
  Target whereverFrom = target;
  whereverFrom.origin = {};
  whereverFrom.requirement.clear();
  Packer packer;
  pack(packer, sourceDigest(), rules.addedTexts(), whereverFrom, listsExports, listsApiUses,
       settings.mendsSyntax);
  for (const Pattern* pattern : index.patterns()) packer.text(pattern->rule->id);
  return digestOf(packer.bytes());
}

std::optional<FileError> unpackError(Unpacker& unpacker, const fs::path& path) {
  auto error = unpack<std::optional<FileError>>(unpacker);
  if (error) error->path = path;
  return error;
}

}  // namespace

Run::Run(const RunContext& context, const Disk& disk, const std::vector<fs::path>& roots,
         const Settings& settings)
    : context_(context),
      disk_(disk),
      settings_(settings),
      cacheContext_(cacheContextOf(context, settings)),
      project_(roots, settings.importRoots) {}

std::size_t Run::indexOf(const fs::path& path) {
  const auto [entry, added] = numbers_.try_emplace(path.native(), files_.size());
  if (added) files_.push_back({path});
  return entry->second;
}

void Run::forEachFile(Phase phase, std::size_t first,
                      const std::function<void(std::size_t)>& work) {
  // Large files go first, so that no thread is left alone with one at the end.
  std::vector<std::size_t> order(files_.size() - first);
  std::iota(order.begin(), order.end(), first);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t number) { return files_[number].size; });
  std::atomic<std::size_t> done = first;
  parallelFor(order.size(), settings_.jobs, [&](std::size_t at) {
    work(order[at]);
    if (settings_.progress) settings_.progress(phase, ++done, files_.size());
  });
}

std::optional<std::string> Run::read(File& file) const {
  auto bytes = disk_.read(file.path);
  if (std::string* saved = std::get_if<std::string>(&bytes)) return std::move(*saved);
  file.error = FileError{file.path, 0, std::get<Message>(std::move(bytes)), true};
  file.isReliable = false;
  return std::nullopt;
}

/// With all else that decides how the bytes are read.
Digest Run::contentOf(const File& file) const {
  Digest digest = file.bytes;
  digest.low ^= hashOf(file.name.module,
                       2 * static_cast<unsigned>(file.type) + (disk_.holdsText(file.path) ? 1 : 0));
  return digest;
}

bool Run::isCurrent(const File& file, const SharedBytes& result) const {
  return !result.empty() &&
         ProjectReader::answersHold(project_, Unpacker(result.view()).text(), file.name.module);
}

std::unique_ptr<ParsedFile> Run::parse(File& file, std::string bytes) {
  auto source = decodeSource(disk_, file.path, std::move(bytes));
  if (FileError* error = std::get_if<FileError>(&source)) {
    file.error = std::move(*error);
    return nullptr;
  }
  if (const auto tree = file.tree && file.isReliable ? trees_.take(*file.tree) : std::nullopt)
    return ParsedFile::restore(std::get<SourceText>(std::move(source)), *tree);
  auto parsed =
      ParsedFile::parse(file.path, std::get<SourceText>(std::move(source)), settings_.mendsSyntax);
  if (FileError* error = std::get_if<FileError>(&parsed)) {
    file.error = std::move(*error);
    return nullptr;
  }
  file.error = std::get<std::unique_ptr<ParsedFile>>(parsed)->hiddenError();
  return std::get<std::unique_ptr<ParsedFile>>(std::move(parsed));
}

void Run::withinLimits(File& file, const std::function<void()>& work) {
  try {
    work();
  } catch (const TooIntricate& refusal) {
    file.error = FileError{file.path, 0, refusal.message()};
  } catch (const std::bad_alloc&) {
    file.parsed.reset();
    file.isReliable = false;
    file.error =
        FileError{file.path, 0,
                  say("not enough memory to analyse the file", "内存不足，无法分析该文件"), true};
  }
}

std::size_t Run::summarize(const std::vector<fs::path>& paths) {
  std::size_t done = files_.size();
  for (const fs::path& path : paths) indexOf(path);
  while (done < files_.size()) {
    forEachFile(Phase::Reading, done, [&](std::size_t number) { summarizeFile(files_[number]); });
    for (const std::size_t end = files_.size(); done < end; ++done) followImports(done);
  }
  return files_.size();
}

void Run::summarizeFile(File& file) {
  file.type = typeOf(file.path).value_or(FileType::Python);
  file.name = moduleNameOf(file.path);
  std::optional<std::string> bytes;
  withinLimits(file, [&] { bytes = read(file); });
  if (!bytes) return;
  file.size = bytes->size();
  Record& record = file.record;
  file.bytes = digestOf(*bytes);
  record.content = contentOf(file);
  std::optional<Record> earlier =
      settings_.cache ? settings_.cache->find(cacheContext_, file.path) : std::nullopt;
  if (earlier && earlier->content == record.content) record = std::move(*earlier);
  if (!holdsPython(file.type)) return;
  if (!isCurrent(file, record.reading)) {
    record.reading = makeReading(file, std::move(*bytes));
    file.isFresh = true;
  }
  Unpacker unpacker(record.reading.view());
  unpacker.text();
  file.error = unpackError(unpacker, file.path);
  transfer(unpacker, file.packages);
  for (std::size_t left = unpacker.count(); left > 0; --left)
    file.modules.push_back(unpacker.textLike(file.name.module));
  file.summary = record.reading.part(unpacker.rest());
}

SharedBytes Run::makeReading(File& file, std::string bytes) {
  const ProjectReader reader(project_);
  std::unique_ptr<ParsedFile> parsed;
  Definitions definitions;
  StringSet packages;
  withinLimits(file, [&] {
    std::unique_ptr<ParsedFile> read = parse(file, std::move(bytes));
    if (!read) return;
    const Resolver resolver(context_.rules.knowledge(), reader);
    const Model model(read->tree(), read->scopes(), resolver, file.name);
    definitions = summarizeDefinitions(model);
    packages = packagesOf(model);
    parsed = std::move(read);
  });
  const std::size_t kept = keptBytes_ += parsed ? parsed->approximateBytes() : 0;
  if (kept <= kKeptTreeBytes) {
    file.parsed = std::move(parsed);
  } else if (parsed && !file.error) {
    file.tree = trees_.put(parsed->tree().packed());
  }
  const std::set<std::string_view> modules(definitions.imports.begin(), definitions.imports.end());
  Packer packer;
  pack(packer, reader.packQuestions(file.name.module), file.error, packages, modules.size());
  for (const std::string_view module : modules) packer.textLike(module, file.name.module);
  return SharedBytes(concatenated({packer.bytes(), packSummary(definitions, file.name.module)}));
}

void Run::followImports(std::size_t number) {
  File& file = files_[number];
  if (!settings_.followsImports) file.modules.clear();
  for (const std::string& module : std::exchange(file.modules, {})) {
    const auto [entry, added] = modules_.try_emplace(module);
    if (const std::string path = added ? project_.finder().fileOf(module) : ""; !path.empty())
      entry->second = indexOf(fs::path(path).make_preferred());
    if (const std::optional<std::size_t> imported = entry->second)
      file.imports.push_back(*imported);
  }
  if (!file.summary.empty()) project_.add(file.name.module, file.summary);
}

void Run::assignDialects() {
  const Knowledge& common = context_.rules.knowledge();
  std::vector<FileImports> imports;
  imports.reserve(files_.size());
  for (const File& file : files_)
    imports.push_back({file.path, holdsPython(file.type), file.packages, file.imports});
  const std::vector<DialectChoice> choices = chooseDialects(common, imports);
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const DialectChoice& choice = choices[i];
    if (!choice.framework.empty() && !dialects_.contains(choice))
      dialects_.emplace(choice, common.inDialect(choice));
    files_[i].knowledge = choice.framework.empty() ? &common : &dialects_.at(choice);
  }
}

std::vector<MatchedFile> Run::match() {
  project_.link();
  assignDialects();
  std::vector<MatchedFile> matched(files_.size());
  forEachFile(Phase::Checking, 0,
              [&](std::size_t number) { matchOne(files_[number], matched[number]); });
  project_.clear();
  if (settings_.cache && files_.size() >= kFewestFilesSaved && !disk_.hasOverlays())
    settings_.cache->save(settings_.jobs);
  return matched;
}

void Run::matchOne(File& file, MatchedFile& matched) {
  SharedBytes& matching = file.record.matching;
  const auto isInSameDialect = [&] {
    Unpacker unpacker(matching.view());
    unpacker.text();
    return unpack<DialectChoice>(unpacker) == file.knowledge->dialect;
  };
  if (!isCurrent(file, matching) || !isInSameDialect()) {
    matching = makeMatching(file);
    file.isFresh = true;
  }
  if (settings_.cache && file.isFresh && file.isReliable)
    settings_.cache->store(cacheContext_, file.path, file.record);
  file.parsed.reset();
  matched.path = file.path;
  matched.content = file.bytes;
  matched.imports = std::move(file.imports);
  Unpacker unpacker(matching.view());
  unpacker.text();
  transfer(unpacker, matched.dialect);
  file.error = unpackError(unpacker, file.path);
  matched.load(context_, matching.part(unpacker.rest()));
  file.record = {};
  file.summary = {};
}

SharedBytes Run::makeMatching(File& file) {
  const ProjectReader reader(project_);
  SharedBytes packed;
  const auto keep = [&](const FileMatches& matches) {
    Packer lead;
    pack(lead, reader.packQuestions(file.name.module), file.knowledge->dialect, file.error);
    packed = SharedBytes(MatchedFile::packMatches(context_, file.path, matches, lead.bytes()));
  };
  withinLimits(
      file, [&] { keep(holdsPython(file.type) ? matchPython(file, reader) : matchOther(file)); });
  if (packed.empty()) keep({});
  return packed;
}

std::optional<std::string> Run::readAgain(File& file) const {
  std::optional<std::string> bytes = file.isReliable ? read(file) : std::nullopt;
  if (bytes && digestOf(*bytes) != file.bytes) {
    file.bytes = digestOf(*bytes);
    file.isReliable = false;
  }
  return bytes;
}

FileMatches Run::matchPython(File& file, const ProjectReader& reader) {
  if (!file.parsed && (!file.error || settings_.mendsSyntax)) {
    if (std::optional<std::string> bytes = readAgain(file))
      file.parsed = parse(file, std::move(*bytes));
  }
  if (!file.parsed) return {};
  const SourceText& source = file.parsed->source();
  const Resolver resolver(*file.knowledge, reader);
  const Model model(file.parsed->tree(), file.parsed->scopes(), resolver, file.name);
  FileMatches matches = matchFile(context_, file.path, source, model);
  if (const Notebook* notebook = source.notebook())
    matchDocument(context_, *file.knowledge, file.path, source, readShell(notebook->shell()),
                  matches);
  matches.suppressions = readSuppressions(context_, file.path, source, &file.parsed->tree());
  // Half-written code does not show that a comment is needless.
  for (Suppression& suppression : matches.suppressions) suppression.isUsed = file.error.has_value();
  return matches;
}

FileMatches Run::matchOther(File& file) const {
  FileMatches matches;
  const std::optional<std::string> bytes = readAgain(file);
  if (!bytes) return matches;
  auto loaded = decodeSource(disk_, file.path, *bytes);
  if (const SourceText* source = std::get_if<SourceText>(&loaded)) {
    auto entries = readEntries(file.path, file.type, *source);
    if (const auto* list = std::get_if<std::vector<Entry>>(&entries)) {
      matches.suppressions = readSuppressions(context_, file.path, *source, nullptr);
      matchDocument(context_, *file.knowledge, file.path, *source, *list, matches);
      return matches;
    }
    file.error = std::get<FileError>(std::move(entries));
  } else {
    file.error = std::get<FileError>(std::move(loaded));
  }
  // Templates and data pass for configs everywhere; one matters only if it may name a device.
  std::string words = toLower(*bytes);
  std::erase(words, '\0');
  const bool matters = file.type == FileType::Requirements || hasSubstring(words, "nvidia") ||
                       hasSubstring(words, "cuda") || hasSubstring(words, "nccl") ||
                       (file.knowledge->hasDialect() && hasSubstring(words, "gpu"));
  if (!matters) file.error.reset();
  return matches;
}

}  // namespace att
