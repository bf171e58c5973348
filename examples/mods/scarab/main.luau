--!strict
-- Scarabs sleep until one sees a player. It calls the others, and each finds its own way round the walls.
local nf = require("@nightfalls")

-- Metres from which a scarab bites.
local BITE = 1.2

-- A scarab that is awake has a route.
local state = nf.state({ routes = {} :: { [nf.Object]: nf.Route } })

local function sees(scarab: nf.Object, prey: nf.Object): boolean
	local is_near = scarab:distance_to(prey) < (scarab:number("sight") or 0)
	return is_near and nf.space.in_sight(scarab:position(), prey:position())
end

local function call_the_others(caller: nf.Object)
	nf.sounds.play_at("chitter", caller:position())
	nf.hud.toast(nf.text("THE TOMB STIRS"))
	for _, scarab in nf.objects.tagged_near("scarab", caller:position(), caller:number("call") or 0) do
		state.routes[scarab] = state.routes[scarab] or nf.space.Route.new()
	end
end

local function hunt(scarab: nf.Object, prey: nf.Object, route: nf.Route)
	if scarab:distance_to(prey) > BITE or not sees(scarab, prey) then
		scarab:steer(route:towards(scarab, prey:position()) * (scarab:number("speed") or 0))
	elseif scarab:can_perform("bite") then
		scarab:face_towards(prey)
		scarab:perform("bite")
	end
end

local mod = {}

function mod.tick()
	for _, gone in nf.events.removed() do
		state.routes[gone] = nil
	end
	for _, scarab in nf.objects.tagged("scarab") do
		local prey, route = nf.objects.nearest_player(scarab:position()), state.routes[scarab]
		if route then
			hunt(scarab, prey, route)
		elseif sees(scarab, prey) then
			call_the_others(scarab)
		end
	end
end

return mod
