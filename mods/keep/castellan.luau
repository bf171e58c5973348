--!strict
-- The boss. His kind's file chooses his moves; this script turns the fight to its second phase, and brings the dawn.
local nf = require("@nightfalls")

local BLOOD_MOON = {
	sky = { color = "#4a0f14", zenith = "#14040a" },
	moon = { color = "#ff6a48", brightness = 6 },
	ambient = { color = "#d8706a" },
	sound = { music = "siege" },
}
local DAWN = {
	sky = { color = "#f0a070", zenith = "#5878c0" },
	moon = { color = "#ffd8a8", brightness = 12, elevation = 12 },
	ambient = { color = "#c8b0c0", brightness = 2.6 },
	sound = { music = "" },
}

local function enrage(boss: nf.Object)
	boss:set_text("phase", "burning")
	boss:set_number("speed", 3.8)
	-- The room's spawners wait for this flag.
	nf.story.set_flags("burning")
	nf.hud.toast(nf.text("THE CASTELLAN BURNS"))
	nf.sounds.play("base:growl")
	nf.camera.shake(nil, 0.8, 1.2)
	nf.environment.set(BLOOD_MOON, 2)
end

local function bring_dawn()
	for _, foe in nf.objects.tagged("corruption") do
		foe:drain(foe:vitals().health.most)
	end
	nf.story.set_flags("!burning")
	nf.story.set_objective("")
	nf.environment.set(DAWN, 6)
	nf.run.win()
end

local function show_health(player: nf.Object, boss: nf.Object?)
	if boss and nf.story.holds("challenged") then
		local fill = boss:vitals().health:fraction()
		local bar =
			{ label = nf.text("THE CASTELLAN"), readout = "", fill = fill, width = 420, colors = { 0x8a1020ff, 0xff8038ff } }
		nf.hud.show_bar(player, "castellan", "Top", bar)
	else
		nf.hud.hide(player, "castellan")
	end
end

local castellan = {}

function castellan.tick()
	local boss = nf.objects.of_kind("castellan")[1]
	for _, player in nf.objects.players() do
		show_health(player, boss)
	end
	if boss and boss:is_alive() and boss:text("phase") == "cold" and boss:vitals().health:fraction() <= 0.5 then
		enrage(boss)
	end
	for _, death in nf.events.deaths() do
		if death.object:kind() == "keep:castellan" then
			bring_dawn()
		end
	end
end

-- Against more knights he lasts longer, though not so long as to undo their advantage.
function castellan.alter(hit: nf.Hit): number?
	return if hit.target:kind() == "keep:castellan" then hit.damage / math.sqrt(#nf.objects.players()) else nil
end

return castellan
