--!strict
-- What the knights find. It is kept in the story's flags and the knights' properties, and both of those travel from room to room.
local nf = require("@nightfalls")

local loot = {}

-- The whirlwind is kept in storage, so it is known from the start of every later run.
function loot.remember_unlock()
	if nf.storage.get("whirlwind") then
		nf.story.set_flags("whirlwind")
	end
end

-- Whatever one knight finds, all of them get.
local function share_out(thing: nf.Object)
	if thing:kind() == "keep:draught" then
		for _, knight in nf.objects.of_kind("knight") do
			knight:set_number("draughts", math.min((knight:number("draughts") or 0) + 1, 9))
		end
	elseif thing:kind() == "keep:tome" then
		nf.storage.set("whirlwind", true)
	end
end

local function equip(knight: nf.Object)
	if nf.story.holds("ember-blade") and knight:text("blade") ~= "ember" then
		knight:set_text("blade", "ember")
		knight:set_number("attack_damage", 2)
	end
	if nf.story.holds("whirlwind") and knight:text("art") ~= "whirlwind" then
		knight:set_text("art", "whirlwind")
	end
end

local function show_belt(knight: nf.Object)
	local draughts = nf.text("{DRINK} DRINK · $count LEFT", { count = knight:number("draughts") })
	nf.hud.show_text(knight, "draughts", "BottomRight", draughts, nf.hud.Style.LABEL)
	if knight:text("art") == "whirlwind" then
		nf.hud.show_text(knight, "whirlwind", "BottomRight", nf.text("{WHIRL} WHIRLWIND"), nf.hud.Style.LABEL)
	end
end

function loot.tick()
	for _, switching in nf.events.switched() do
		if switching.on then
			share_out(switching.object)
		end
	end
	for _, knight in nf.objects.of_kind("knight") do
		equip(knight)
		show_belt(knight)
	end
end

return loot
