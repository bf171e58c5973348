--!strict
-- A health bar and a name over each of 200 chasers, and a map with a mark for every chaser.
local nf = require("@nightfalls")
local hud = nf.hud

local mod = {}

function mod.start()
	local chasers = nf.objects.tagged("chaser")
	for place = 1, 200 do
		local label = hud.column({}, { hud.text(`Chaser {place}`), hud.bar({ size = { 40, 5 } }) })
		hud.show_label(tostring(place), { object = chasers[place] }, label)
	end
	local mark = hud.rectangle({ tag = "chaser", size = { 4, 4 }, color = "#ff3b55" })
	hud.show(nf.objects.players()[1], "map", hud.map({ anchor = "TopRight", size = { 200, 200 } }, { mark }))
end

return mod
