-- Taking the state from room to room. Each room has its own copy of the script, with its own tasks and locals.
local _, sdk = ...
local run = sdk.host.run

local function is_plain(value: any): boolean
	return type(value) == "table" and getmetatable(value) == nil
end

-- Makes `old` hold what `new` does, and gives it. Tables keep their identity, since the script may have locals for them.
-- `taken` has the table that stands for each of those that have been seen. Timers are put `ticks` later.
local function take_over(old: any, new: any, ticks: number, taken: { [any]: any }): any
	if type(new) ~= "table" then
		return new
	elseif taken[new] then
		return taken[new]
	end
	local kept = if is_plain(old) and is_plain(new) and not taken[old] and not table.isfrozen(old) then old else new
	taken[new], taken[kept] = kept, kept
	if kept ~= new then
		for key in kept do
			if new[key] == nil then
				kept[key] = nil
			end
		end
	end
	for key, value in new do
		kept[key] = take_over(if kept ~= new then kept[key] else nil, value, ticks, taken)
	end
	if getmetatable(kept) == sdk.classes.Timer and kept.due then
		kept.due += ticks
	end
	return kept
end

-- In the last tick in a room. A script that has no state carries nothing.
function sdk.pack()
	local kept = sdk.kept
	if run.is_leaving() and (next(kept.state) ~= nil or next(kept.known) ~= nil) then
		sdk.host.sources.allow_for_state()
		sdk.carry({ state = kept.state, known = kept.known, ticks = run.ticks() })
	end
end

-- Before the script runs in any call. `elapsed` is 1 in a tick, and 0 in `start`.
function sdk.unpack(elapsed: number)
	local kept, journeys = sdk.kept, run.journeys()
	if journeys == (kept.journeys or 0) then
		return
	end
	kept.journeys = journeys
	sdk.host.sources.allow_for_state()
	local is_read, luggage = pcall(sdk.decode, run.carried() or "")
	if is_read and is_plain(luggage) and is_plain(luggage.state) and is_plain(luggage.known) then
		take_over(kept.state, luggage.state, run.ticks() - elapsed - luggage.ticks, {})
		kept.known = luggage.known
	end
end
