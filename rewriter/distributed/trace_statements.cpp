#include <algorithm>
#include <ranges>

#include "rewriter/distributed/tracer.h"

namespace att::distributed {
namespace {

constexpr std::size_t kLongestUnrolledList = 4;

bool isLiteral(Place expression) {
  return expression.is(NodeKind::String) || expression.is(NodeKind::True) ||
         expression.is(NodeKind::False) || expression.is(NodeKind::None) ||
         expression.is(NodeKind::Number);
}

bool isTextLiteral(const Holding& holding) {
  return holding.constant && holding.constant->starts_with('"');
}

}  // namespace

RunLog traceRun(const Program& program, const ProgramFile& entry) {
  return Tracer(program).run(entry);
}

RunLog Tracer::run(const ProgramFile& entry) && {
  entry_ = &entry;
  runFile(entry);
  return std::move(log_);
}

Frame& Tracer::runFile(const ProgramFile& file) {
  if (Frame* const* known = lookup(files_, &file)) return **known;
  Frame& frame = frames_.emplace_back(Frame{{&file, 0}});
  files_[&file] = &frame;
  log_.entered.insert(frame.definition);
  frame.variables["__name__"].constant = &file == entry_ ? "\"__main__\"" : "\"\"";
  Frame* const importer = std::exchange(frame_, &frame);
  execute(frame.definition.child(Role::Body));
  frame_ = importer;
  return frame;
}

bool Tracer::execute(Place statement) {
  if (!statement) return true;
  const Place value = statement.child(Role::Value);
  switch (statement.tree().kind(statement.node)) {
    case NodeKind::Block:
      return std::ranges::all_of(statement.children(), [&](Place next) { return execute(next); });
    case NodeKind::FunctionDef:
      frame_->variables[std::string(statement.name())] =
          made({.sort = Thing::Sort::Function, .made = statement, .frame = frame_});
      return true;
    case NodeKind::ClassDef: {
      Thing type{.sort = Thing::Sort::Class, .made = statement, .frame = frame_};
      for (const Place base : statement.children(Role::Argument))
        type.classes.merge(evaluate(base).things);
      if (watcher_ != nullptr) type.fields = classVariables(statement);
      frame_->variables[std::string(statement.name())] = made(std::move(type));
      return true;
    }
    case NodeKind::Assign:
    case NodeKind::AnnAssign: {
      if (!value) return true;
      Holding assigned = evaluate(value);
      // A switch in the source may be flipped later, so both of its arms are traced.
      if (isLiteral(value)) assigned.constant.reset();
      for (const Place target : statement.children(Role::Target)) assign(target, assigned);
      return true;
    }
    case NodeKind::AugAssign: {
      Holding result = evaluate(statement.child(Role::Target));
      result.join(evaluate(value));
      result.constant.reset();
      if (watcher_ != nullptr) watcher_->see(statement, result, levels_, heap_);
      assign(statement.child(Role::Target), std::move(result));
      return true;
    }
    case NodeKind::Return: {
      Holding result = evaluate(value);
      result.traces.merge(decisionTraces());
      frame_->result = frame_->result.value_or(result);
      frame_->result->join(result);
      noteJump(Level::Sort::Call);
      return false;
    }
    case NodeKind::Break:
    case NodeKind::Continue:
      noteJump(Level::Sort::Loop);
      return false;
    case NodeKind::Raise:
      return false;
    case NodeKind::If:
      return executeIf(statement);
    case NodeKind::For:
      executeLoop(statement, value, [&] { execute(statement.child(Role::Body)); });
      execute(statement.child(Role::OrElse));
      return true;
    case NodeKind::While:
      executeWhile(statement);
      return true;
    case NodeKind::With:
      return executeWith(statement);
    case NodeKind::Try:
    case NodeKind::Match:
      executeTry(statement);
      return true;
    case NodeKind::Import:
    case NodeKind::ImportFrom:
      executeImport(statement);
      return true;
    case NodeKind::Assert:
      if (watcher_ != nullptr) evaluate(statement.child(Role::Test));
      return true;
    case NodeKind::ExprStatement:
      evaluate(value);
      return true;
    default:
      return true;
  }
}

void Tracer::restore(State state) {
  frame_->variables = std::move(state.variables);
  lastBackward_ = std::move(state.lastBackward);
}

void Tracer::merge(const State& other) {
  for (const auto& [name, holding] : other.variables)
    frame_->variables.try_emplace(name, holding).first->second.join(holding);
  for (const auto& [network, time] : other.lastBackward)
    lastBackward_[network] = std::max(lastBackward_[network], time);
}

bool Tracer::executeIf(Place statement) {
  const Holding test = evaluate(statement.child(Role::Test));
  if (const std::optional<bool> truth = truthOf(test))
    return execute(statement.child(*truth ? Role::Body : Role::OrElse));
  log_.tests[statement].merge(test.traces);
  levels_.push_back({Level::Sort::Branch, statement, context_, 0, test.traces});
  State before = save();
  const bool bodyGoesOn = execute(statement.child(Role::Body));
  const State afterBody = save();
  restore(std::move(before));
  const bool otherGoesOn = execute(statement.child(Role::OrElse));
  merge(afterBody);
  levels_.pop_back();
  return bodyGoesOn || otherGoesOn;
}

std::uint32_t Tracer::loopAt(Place place) {
  const auto [entry, added] =
      loopNumbers_.try_emplace({place, context_}, static_cast<std::uint32_t>(log_.loops.size()));
  if (added) log_.loops.push_back({place});
  return entry->second;
}

void Tracer::executeLoop(Place loop, Place iterable, const std::function<void()>& body) {
  const Holding source = evaluate(iterable);
  const std::uint32_t number = loopAt(loop);
  levels_.push_back({Level::Sort::Loop, loop, context_, number});

  // `for phase in ["train", "val"]` is traced once for each.
  Variables literals;
  if (source.things.size() == 1) {
    const Thing& list = heap_[*source.things.begin()];
    const bool isShort = list.fields.size() <= kLongestUnrolledList &&
                         (list.made.is(NodeKind::List) || list.made.is(NodeKind::Tuple));
    if (list.sort == Thing::Sort::Container && isShort &&
        std::ranges::all_of(list.fields | std::views::values, isTextLiteral))
      literals = list.fields;
  }
  const ContextId outer = context_;
  for (const auto& [index, literal] : literals) {
    context_ = outer;
    context_ = contextOf(loop, index);
    assign(loop.child(Role::Target), literal);
    body();
  }
  context_ = outer;

  Holding element = elementOf(source);
  // A loop over the parts of a batch does not iterate its loader.
  Things loaders = idsOf(heap_.tracesIn(element), Trace::Of::Batch);
  const bool hasLoaderItself = std::ranges::any_of(
      iterable.subtree(), [&](Place node) { return log_.loadersAt.contains(node); });
  for (const Level& level : levels_) {
    if (level.sort != Level::Sort::Loop || level.loop == number || hasLoaderItself) continue;
    std::erase_if(loaders, [&](ThingId id) { return log_.loops[level.loop].loaders.contains(id); });
  }
  log_.loops[number].loaders.merge(loaders);
  // The counter of `enumerate` is no data, so the trace goes to what it counts.
  Holding* data = &element;
  if (element.things.size() == 1 && heap_[*element.things.begin()].name == "counted")
    data = &heap_[*element.things.begin()].fields["1"];
  const bool counts = data->traces.erase({Trace::Of::Counter, UINT32_MAX});
  data->traces.insert({counts ? Trace::Of::Counter : Trace::Of::Item, number});
  for (int pass = 0; pass < 2 && literals.empty(); ++pass) {
    const State before = save();
    assign(loop.child(Role::Target), element);
    body();
    merge(before);
  }
  levels_.pop_back();
}

void Tracer::executeWhile(Place loop) {
  levels_.push_back({Level::Sort::Loop, loop, context_, loopAt(loop)});
  for (int pass = 0; pass < 2; ++pass) {
    const State before = save();
    log_.tests[loop].merge(evaluate(loop.child(Role::Test)).traces);
    execute(loop.child(Role::Body));
    merge(before);
  }
  levels_.pop_back();
}

bool Tracer::executeWith(Place statement) {
  const bool wereOff = gradientsOff_;
  for (const Place item : statement.children(Role::Item)) {
    const Place manager = item.child(Role::Value);
    const Holding value = evaluate(manager);
    if (const Place target = item.child(Role::Target)) assign(target, value);
    if (!manager.is(NodeKind::Call)) continue;
    const std::string& name = manager.model().calleeName(manager.node);
    if (partOf(name) == Part::NoGradients) gradientsOff_ = true;
    if (lastComponent(name) == "enable_grad") gradientsOff_ = false;
    if (lastComponent(name) == "set_grad_enabled")
      gradientsOff_ = truthOf(evaluate(manager.argument("mode", 0))) == false;
  }
  const bool goesOn = execute(statement.child(Role::Body));
  gradientsOff_ = wereOff;
  return goesOn;
}

void Tracer::executeTry(Place statement) {
  execute(statement.child(Role::Body));
  execute(statement.child(Role::OrElse));
  for (const Place arm : statement.children(Role::Item)) {
    const State before = save();
    execute(arm.child(Role::Body));
    merge(before);
  }
  execute(statement.child(Role::Finally));
}

void Tracer::executeImport(Place statement) {
  const Model& model = statement.model();
  const bool takesNames = statement.is(NodeKind::ImportFrom);
  for (const Place alias : statement.children(Role::Item)) {
    const ProgramFile* loaded =
        program_.fileOf(model.importedModule(takesNames ? statement.node : alias.node));
    const Variables* globals = loaded != nullptr ? &runFile(*loaded).variables : nullptr;
    const std::string name(boundName(alias.tree(), alias.node));
    if (takesNames && globals != nullptr && alias.name() == "*") {
      for (const auto& [exported, holding] : Variables(*globals)) {
        if (!exported.starts_with('_')) frame_->variables[exported] = holding;
      }
    } else if (takesNames && globals != nullptr && globals->contains(alias.name())) {
      frame_->variables[name] = globals->find(alias.name())->second;
    } else {
      frame_->variables[name] = evaluate(alias);
    }
  }
}

void Tracer::noteJump(Level::Sort leaves) {
  const auto left = std::ranges::find(levels_ | std::views::reverse, leaves, &Level::sort);
  if (left == levels_.rend()) return;
  for (auto level = levels_.rbegin(); level != left; ++level) {
    if (level->sort == Level::Sort::Branch)
      log_.jumps.emplace(level->place,
                         leaves == Level::Sort::Call ? frame_->definition : left->place);
  }
}

Traces Tracer::decisionTraces() const {
  using enum Trace::Of;
  const bool decided = std::ranges::any_of(levels_, [](const Level& level) {
    return hasAny(level.test, {Batch, Output, Detached, Decision});
  });
  return decided ? Traces{{Decision}} : Traces();
}

void Tracer::assign(Place target, Holding value) {
  value.traces.merge(decisionTraces());
  const Place object = target.child(Role::Value);
  switch (target.tree().kind(target.node)) {
    case NodeKind::Name: {
      const Scopes& scopes = target.model().scopes();
      const bool isOwn = !scopes[scopes.scopeOf(target.node)].declared.contains(target.text());
      Frame* owner = frame_;
      while (!isOwn && owner->outer != nullptr &&
             (owner == frame_ || !owner->variables.contains(target.text())))
        owner = owner->outer;
      Holding& variable = owner->variables[std::string(target.text())];
      if (!isOwn) value.join(variable);
      variable = std::move(value);
      return;
    }
    case NodeKind::Starred:
      return assign(object, std::move(value));
    case NodeKind::Tuple:
    case NodeKind::List: {
      std::size_t index = 0;
      for (const Place item : target.children()) {
        Holding part{.traces = value.traces};
        for (const ThingId id : value.things) {
          const Holding* field = lookup(heap_[id].fields, std::to_string(index));
          part.join(field != nullptr ? *field : elementOf({{id}}));
          if (field == nullptr && heap_[id].sort == Thing::Sort::Outside && !heap_[id].isLoader)
            part.join(memberOf({{id}}, std::to_string(index), item));
        }
        assign(item, std::move(part));
        ++index;
      }
      return;
    }
    case NodeKind::Attribute:
      return store(evaluate(object), std::string(target.name()), value);
    case NodeKind::Subscript: {
      const std::optional<std::string> key = evaluate(target.child(Role::Index)).constant;
      if (key == "\"lr\"") {
        noteUpdate();
        if (const Place rate = target.statement().child(Role::Value))
          log_.rateInputs[rate].merge(evaluate(rate).traces);
      }
      Holding filled = evaluate(object);
      store(filled, key, value);
      // An array is no thing on the heap, so its variable carries what was drawn into it.
      if (object.is(NodeKind::Name) && filled.things.empty() &&
          hasAny(value.traces, {Trace::Of::Random})) {
        filled.traces.insert({Trace::Of::Random});
        assign(object, std::move(filled));
      }
      return;
    }
    default:
      return;
  }
}

void Tracer::store(const Holding& objects, const std::optional<std::string>& key,
                   const Holding& value) {
  for (const ThingId id : objects.things) {
    Thing& thing = heap_[id];
    if (thing.sort == Thing::Sort::Api) continue;
    Holding& slot = !key                                 ? thing.items
                    : thing.sort == Thing::Sort::Package ? thing.frame->variables[*key]
                                                         : thing.fields[*key];
    // An object that holds the current batch must forget the last, which may be for validation.
    if (key) slot.traces.eraseIf([](Trace trace) { return trace.of == Trace::Of::Batch; });
    slot.join(value);
    slot.constant.reset();
  }
}

}  // namespace att::distributed
