#include "compiling.h"

#include <cstdlib>
#include <typeinfo>

#include "Luau/BytecodeBuilder.h"
#include "Luau/Compiler.h"
#include "Luau/ParseResult.h"
#include "failure.h"
#include "ldo.h"
#include "lualib.h"

namespace {

using compiling::SyntaxError;

lua_State *compiler_thread = nullptr;
std::optional<SyntaxError> thrown;

SyntaxError error_at(const Luau::Location &place, const char *message) {
  bool is_one_line = place.begin.line == place.end.line;
  return {place.begin.line, place.begin.column, is_one_line ? place.end.column : UINT32_MAX,
          message};
}

// With a syntax error, the bytecode is empty and `thrown` has the error.
std::string compile(lua_State *L, std::string_view source) {
  struct Job {
    std::string source;
    std::string bytecode;
  } job{std::string(source), {}};
  auto run = [](lua_State * /*L*/, void *data) {
    auto &job = *static_cast<Job *>(data);
    // Level 2 would inline functions, which then go missing from tracebacks.
    Luau::CompileOptions options{.optimizationLevel = 1};
    Luau::BytecodeBuilder builder;
    Luau::compileOrThrow(builder, job.source, options);
    job.bytecode = builder.getBytecode();
  };
  compiler_thread = L;
  thrown.reset();
  luaD_rawrunprotected(L, run, &job);
  return job.bytecode;
}

} // namespace

// The compiler throws its errors, and there are no C++ exceptions here. So a throw leaves as a Lua
// error does, with no destructors run. NOLINTBEGIN(bugprone-reserved-identifier): the compiler
// chooses these names.
extern "C" void *__cxa_allocate_exception(size_t bytes) { return std::malloc(bytes); }

extern "C" [[noreturn]] void __cxa_throw(void *object, std::type_info *type,
                                         void * /*destructor*/) {
  if (*type == typeid(Luau::ParseErrors)) {
    const Luau::ParseError &first = static_cast<Luau::ParseErrors *>(object)->getErrors().front();
    thrown = error_at(first.getLocation(), first.what());
  } else if (*type == typeid(Luau::ParseError)) {
    auto &error = *static_cast<Luau::ParseError *>(object);
    thrown = error_at(error.getLocation(), error.what());
  } else if (*type == typeid(Luau::CompileError)) {
    auto &error = *static_cast<Luau::CompileError *>(object);
    thrown = error_at(error.getLocation(), error.what());
  } else {
    failure::stop("asked the interpreter for more than it can hold");
  }
  luaD_throw(compiler_thread, LUA_ERRSYNTAX);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace compiling {

std::optional<SyntaxError> check(lua_State *L, std::string_view source) {
  compile(L, source);
  return thrown;
}

void push_chunk(lua_State *L, const char *name, std::string_view source, int environment) {
  std::string bytecode = compile(L, source);
  if (thrown) {
    luaL_error(L, "%s:%u: %s", name, thrown->line + 1, thrown->message.c_str());
  }
  if (luau_load(L, (std::string("=") + name).c_str(), bytecode.data(), bytecode.size(),
                environment) != 0) {
    lua_error(L);
  }
}

} // namespace compiling
