--!strict
-- An enemy that appears ahead of the player and follows them. While the game is running, save a
-- change to this file and it takes effect there. `sdk/nightfalls.luau` lists all that a mod can do.
local nf = require("@nightfalls")

-- Its file is in `kinds`.
local KIND = "newcomer"

-- All that the mod remembers. It is kept when this file is edited.
local state = nf.state({ wounds = 0 })

local mod = {}

function mod.start()
	local player = nf.objects.players()[1]
	local ahead = nf.heading(player:yaw() + 20) * 8
	local spot = nf.space.open_spot(KIND, player:position(), ahead)
	if spot then
		nf.objects.spawn(KIND, spot, player:yaw() + 180)
		print("it rises at", spot)
	end
end

function mod.tick()
	local enemies = nf.objects.of_kind(KIND)
	for _, enemy in enemies do
		local player = nf.objects.nearest_player(enemy:position())
		if enemy:distance_to(player) > 1.3 then
			enemy:steer(enemy:direction_to(player) * (enemy:number("speed") or 0))
		elseif enemy:can_perform("lash") then
			enemy:face_towards(player)
			enemy:perform("lash")
		end
	end
	for _, hit in nf.events.hits() do
		if table.find(enemies, hit.attacker) then
			state.wounds += 1
			nf.hud.toast(nf.text("IT FOUND YOU: $wounds", { wounds = state.wounds }))
		end
	end
end

return mod
