# Builds the interpreter's core module. Run it through script/build-luau, which sets:
#   LUAU  the folder of Luau's own sources
#   OUT   the folder for what is made, which has the generated bindings

CXX = clang++-19
INCLUDES = -Iinterpreter/include -I$(OUT) -isystem $(LUAU)/VM/src \
	$(foreach part,VM Ast Compiler Common Bytecode,-isystem $(LUAU)/$(part)/include)
# `throw` compiles to a call that compiling.cpp answers, and nothing is ever caught.
CXXFLAGS = --target=wasm32-wasi -std=c++20 -mbulk-memory -mnontrapping-fptoint -fignore-exceptions \
	-fno-threadsafe-statics -fno-math-errno -DNDEBUG -D_WASI_EMULATED_PROCESS_CLOCKS -DLUA_USE_LONGJMP=1 -ffile-prefix-map=$(LUAU)=luau $(INCLUDES)
SPEED = -O2

VM = $(filter-out %/lperf.cpp,$(wildcard $(LUAU)/VM/src/*.cpp))
COMPILER = $(wildcard $(foreach part,Ast Compiler Common Bytecode,$(LUAU)/$(part)/src/*.cpp))
UNUSED = %/PrettyPrinter.cpp %/BytecodeGraph.cpp %/Sccp.cpp %/lcode.cpp %/TimeTrace.cpp
object_of = $(patsubst $(LUAU)/%.cpp,$(OUT)/luau/%.o,$(1))
THEIRS = $(call object_of,$(VM) $(filter-out $(UNUSED),$(COMPILER)))
SOURCES = $(wildcard interpreter/*.cpp)
OURS = $(patsubst %.cpp,$(OUT)/%.o,$(SOURCES)) $(OUT)/bindings.o

# With the stack first, one that overflows traps, and an image can leave it out.
$(OUT)/module.wasm: $(OURS) $(THEIRS)
	$(CXX) --target=wasm32-wasi -nostartfiles -Wl,--no-entry,--stack-first,-z,stack-size=1048576,--strip-debug \
		-Wl,--strip-all,--keep-section=target_features $^ -o $@

$(call object_of,$(COMPILER)): SPEED = -Os
# Lua's errors are setjmp and longjmp, which WebAssembly has only as exceptions.
$(OUT)/luau/VM/src/ldo.o $(OUT)/interpreter/long_jump.o: CXXFLAGS += -mexception-handling -mllvm -wasm-enable-sjlj

$(OUT)/luau/%.o: $(LUAU)/%.cpp
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(SPEED) -c $< -o $@

HEADERS = $(wildcard interpreter/include/*.h) $(OUT)/bindings.h

$(OUT)/interpreter/%.o: interpreter/%.cpp $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(SPEED) -Wall -Wextra -Werror -c $< -o $@

$(OUT)/bindings.o: $(OUT)/bindings.cpp $(HEADERS)
	$(CXX) $(CXXFLAGS) -Os -c $< -o $@

.PHONY: lint
lint:
	clang-tidy-19 --quiet $(SOURCES) -- $(CXXFLAGS) -mexception-handling -Wall -Wextra
