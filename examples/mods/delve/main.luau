--!strict
-- Each portal leads to a new floor, and the last back to the surface. The best depth outlasts the run.
local nf = require("@nightfalls")
local build_maze = require("./maze")

local state = nf.state({ depth = 0 })

local function build_floor()
	local cells = build_maze(math.min(2 + state.depth, 8))
	nf.objects.spawn("portal", cells[#cells], 0)
	for place = 3, #cells - 1, 3 do
		nf.objects.spawn_with("base:corruption", cells[place], 0, { props = { health = 1 + state.depth } })
	end
end

local function show_depth(player: nf.Object, best: number)
	local line = nf.text("DEPTH $depth · BEST $best", { depth = state.depth, best = best })
	nf.hud.show_text(player, "depth", "TopRight", line, nf.hud.Style.LABEL)
	if nf.run.room() == "delve:floor" then
		nf.camera.set(player, { distance = 9, pitch = 48, pitch_limits = { 25, 75 } })
	else
		nf.camera.reset(player)
	end
end

local function go_down()
	if state.depth < nf.settings.number("floors") then
		nf.run.travel_afresh("floor")
	else
		nf.run.travel("mouth", "way-back")
	end
end

local mod = {}

function mod.start()
	if nf.run.room() == "delve:floor" then
		state.depth += 1
		nf.storage.set("best", math.max(nf.storage.get("best") or 0, state.depth))
		build_floor()
	end
end

function mod.tick()
	local portal = nf.objects.of_kind("portal")[1]
	if nf.run.ticks() % 30 == 1 or nf.run.has_arrived() then
		local best = nf.storage.get("best") or 0
		for _, player in nf.objects.players() do
			show_depth(player, best)
		end
		nf.run.publish("depth", state.depth)
		nf.run.publish("best", best)
		nf.goals.go_to("portal", portal:position(), 0.5)
	end
	if nf.run.has_arrived() and nf.run.room() == "delve:mouth" then
		nf.run.win()
	end
	for _, crossing in nf.events.entered() do
		if crossing.trigger == portal and crossing.body:is_player() and nf.run.outcome() == "Playing" then
			go_down()
		end
	end
end

return mod
