-- What a script remembers when all else is lost.
local nf, sdk = ...

local FORMAT = 1

-- This is what is saved. `known` has each name that has had a default, so that one which the script has since set
-- to nil doesn't come back.
sdk.kept = { format = FORMAT, state = {}, known = {}, has_tasks = false }
local kept = sdk.kept

local function is_plain(value: any): boolean
	return type(value) == "table" and getmetatable(value) == nil
end

local function fill(state: { [any]: any }, defaults: { [any]: any }, known: { [any]: any })
	for name, default in defaults do
		if type(name) == "string" then
			if state[name] == nil and not known[name] then
				state[name] = default
			end
			known[name] = known[name] or {}
			if is_plain(default) and is_plain(state[name]) then
				fill(state[name], default, known[name])
			end
		end
	end
end

--- The table that outlasts reloads and updates, and goes from room to room. Each name in `defaults` that it has
--- never had is added to it.
--- It can hold numbers, strings, booleans, vectors, buffers, objects, timers, routes, and tables of those.
function nf.state<T>(defaults: T): T
	if type(defaults) ~= "table" or #defaults > 0 then
		error("`nf.state` takes a table of names and their defaults, such as `{ wounds = 0 }`")
	end
	fill(kept.state, defaults, kept.known)
	return kept.state
end

function sdk.take_up(bytes: string)
	local is_read, saved = pcall(sdk.decode, bytes)
	if not (is_read and is_plain(saved) and saved.format == FORMAT and is_plain(saved.state) and is_plain(saved.known)) then
		sdk.host.diagnostics.abort("can't take up its saved state (a script didn't save it, or it is damaged)")
	end
	kept.state, kept.known, kept.has_tasks = saved.state, saved.known, saved.has_tasks
	kept.journeys = saved.journeys
end
