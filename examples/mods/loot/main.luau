--!strict
-- Foes drop things. Each player has a bag, which goes with them from room to room.
local nf = require("@nightfalls")
local hud = nf.hud

type Bag = { has_sword: boolean, draughts: number }

local state = nf.state({ bags = {} :: { [nf.Object]: Bag }, has_dropped_sword = false })

local function bag_of(player: nf.Object): Bag
	state.bags[player] = state.bags[player] or { has_sword = false, draughts = 0 }
	return state.bags[player]
end

local function slot(icon: string, note: string): nf.Node
	return hud.rectangle({ size = { 52, 52 }, padding = 3, radius = 5, color = "#100c16d0", border = "#4a4058" }, {
		hud.image(icon, { size = { 40, 40 } }),
		hud.text(note, { anchor = "BottomRight" }),
	})
end

local function show_icons(player: nf.Object, bag: Bag)
	local slots = if bag.has_sword then { slot("sword", "") } else {}
	if bag.draughts > 0 then
		table.insert(slots, slot("draught", tostring(bag.draughts)))
	end
	hud.show(player, "bag", hud.row({ anchor = "Bottom", gap = 6 }, slots))
end

local function take(player: nf.Object, thing: nf.Object, bag: Bag)
	nf.looks.emit(thing:position() + vector.create(0, 0.8, 0), { color = "#ffd080", size = 0.025 })
	if thing:kind() == "loot:draught" then
		bag.draughts += 1
		thing:remove()
	elseif player:has_part("sword") then
		bag.has_sword = true
		player:show_part("sword", false)
		thing:set_text("place", "hand")
		thing:attach(player, "sword")
	else
		bag.has_sword = true
		thing:remove()
	end
	show_icons(player, bag)
end

local function open(player: nf.Object, bag: Bag)
	local sword, draught = nf.menus.Item.new("sword", nf.text("Ember sword")), nf.menus.Item.new("draught", nf.text("Draught"))
	sword.icon, sword.detail, sword.enabled = "sword", nf.text("It cuts twice as deep."), bag.has_sword
	draught.icon, draught.detail, draught.enabled = "draught", nf.text("Drink it for 30 health."), bag.draughts > 0
	draught.note = tostring(bag.draughts)
	local menu = nf.menus.Menu.new("bag", nf.text("YOUR BAG"), { sword, draught })
	menu.columns, menu.shelters = 4, true
	nf.menus.show(player, menu)
end

local mod = {}

function mod.alter(hit: nf.Hit): number?
	local bag = state.bags[hit.attacker]
	return if bag and bag.has_sword then hit.damage * 2 else nil
end

function mod.tick()
	for _, death in nf.events.deaths() do
		if not death.object:is_player() then
			nf.objects.spawn(if state.has_dropped_sword then "draught" else "sword", death.object:position(), 0)
			state.has_dropped_sword = true
		end
	end
	for _, thing in nf.objects.tagged("loot") do
		local player = nf.objects.nearest_player(thing:position())
		if thing:distance_to(player) < 1.2 and not thing:holder() then
			take(player, thing, bag_of(player))
		end
	end
	for _, player in nf.objects.players() do
		local chosen = nf.menus.chosen(player)
		if chosen and chosen.item == "draught" then
			bag_of(player).draughts -= 1
			player:heal(30)
			show_icons(player, bag_of(player))
		elseif player:pressed("bag") then
			open(player, bag_of(player))
		end
	end
end

return mod
