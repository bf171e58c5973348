-- `require`. Each script has globals of its own, and runs once.
local nf, sdk = ...
local sources = sdk.host.sources

-- selene: allow(global_usage)
local shared_globals = table.freeze({ __index = _G })
-- By script: a list of what it returned, or `false` while it is running.
local loaded = {}
sdk.globals_of = {}

local function run(name: string)
	local function require(request)
		if type(request) ~= "string" then
			error('`require` takes a path, such as "./foes"')
		end
		return if request == "@nightfalls" then nf else sdk.load_script(sources.resolve(name, request))
	end
	sdk.globals_of[name] = setmetatable({ require = require }, shared_globals)
	return sdk.compile(name, sources.read(name), sdk.globals_of[name])()
end

function sdk.load_script(name: string): any
	if loaded[name] == false then
		error(`\`{name}\` is required again before it has returned; move what the scripts share into one of its own`)
	elseif not loaded[name] then
		loaded[name] = false
		loaded[name] = { run(name) }
	end
	return loaded[name][1]
end
