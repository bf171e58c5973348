-- What a player reads: the HUD, menus and texts.
local nf, sdk = ...
local host = sdk.host

nf.hud.Style = {
	--- Pale serif capitals, as for a heading.
	--: nf.hud.Style.TITLE: Style
	TITLE = table.freeze({ typeface = "Serif", size = 26, spacing = 7, color = 0xd9d1c7ff }),
	--- Small and plain, as for a count or a hint.
	--: nf.hud.Style.LABEL: Style
	LABEL = table.freeze({ typeface = "Sans", size = 13, spacing = 1.4, color = 0xbdb9c2ff }),
}

--- `color` with its opacity multiplied by `strength`, which is from 0 to 1.
function nf.hud.faded(color: Color, strength: number): Color
	return bit32.replace(color, bit32.extract(color, 0, 8) * math.clamp(strength, 0, 1), 0, 8)
end

--- Shows every player a message in the middle of the picture for a moment.
function nf.hud.toast(text: string)
	host.hud.toast(nil, text)
end

--- Shows one player a message in the middle of the picture for a moment.
function nf.hud.toast_for(player: Object, text: string)
	assert(player, "`toast_for` needs a player")
	host.hud.toast(player, text)
end

local Menu, menu_class = sdk.class("Menu", "suggested", "columns", "shelters")
nf.menus.Item, nf.menus.Menu = {}, {}

--- An item that can be chosen, with no note or detail.
function nf.menus.Item.new(id: string, label: string): Item
	return { id = id, label = label, note = "", detail = "", enabled = true }
end

--- A menu that can be closed, with no text and no suggestion.
function nf.menus.Menu.new(name: string, title: string, items: { Item }): Menu
	return setmetatable({ name = name, title = title, text = "", items = items, closable = true }, menu_class)
end

--- Has `menu` suggest the item with this id, if there is one that can be chosen, and gives the menu.
function nf.menus.Menu.suggesting(menu: Menu, id: string): Menu
	menu.suggested = nil
	for place, item in menu.items do
		if item.id == id and item.enabled then
			menu.suggested = place
			break
		end
	end
	return menu
end

Menu.suggesting = nf.menus.Menu.suggesting

--- The place, from 1, of the item that is lit as it opens and that the bot chooses.
--: Menu.suggested: number?

--- Lays its items out as a grid with this many columns, from 1 to 8.
--: Menu.columns: number?
--- Whether its player is safe from hits, drains and other mods' pushes while it is open.
--: Menu.shelters: boolean?
--- A texture, as `mod:name`, or `name` for one of this mod's.
--: Item.icon: string?

--- Opens a menu for a player, in place of any that is open. Choosing from it closes it.
function nf.menus.show(player: Object, menu: Menu)
	if type(menu) ~= "table" or type(menu.items) ~= "table" then
		return host.menus.show(player, menu)
	end
	local plain = setmetatable(table.clone(menu), nil)
	local options = { icons = {}, columns = plain.columns, shelters = plain.shelters or false }
	plain.columns, plain.shelters, plain.items = nil, nil, table.clone(menu.items)
	plain.suggested = plain.suggested and plain.suggested - 1
	for place, item in ipairs(plain.items) do
		options.icons[place] = type(item) == "table" and item.icon or ""
		if options.icons[place] ~= "" then
			plain.items[place] = table.clone(item)
			plain.items[place].icon = nil
		end
	end
	if table.concat(options.icons) == "" and not options.columns and not options.shelters then
		return host.menus.show(player, plain)
	end
	return host.menus.show_with(player, plain, options)
end

local function listed(text: string, arguments: { [string]: any }?, given: string?): { { string } }
	local values = arguments or {}
	local list, names = {}, sdk.names_in(values)
	for name in string.gmatch(text, "%$([%a_][%w_]*)") do
		if name ~= given and not table.find(names, name) and not table.find(names, string.lower(name)) then
			error(`this text has no argument for \`${name}\`; {host.sources.suggest(name, names)}`)
		end
	end
	for _, name in names do
		table.insert(list, { name, tostring(values[name]) })
	end
	return list
end

--- As `nf.text`, for a text that isn't written in the script, such as a table's.
function nf.texts.format(text: string, arguments: { [string]: any }?): string
	return if arguments then host.texts.format(text, listed(text, arguments)) else text
end

--- As `nf.plural`, for texts that aren't written in the script.
function nf.texts.plural(one: string, other: string, count: number, arguments: { [string]: any }?): string
	return host.texts.plural(one, other, count, listed(other, arguments, "count"))
end

--- Marks a text for translators. `$name` in it stands for that argument: `nf.text("WAVE $wave", { wave = 3 })`.
--: nf.text: (text: string, arguments: { [string]: any }?) -> string
nf.text = nf.texts.format

--- As `nf.text`, with a form for one and a form for any other `$count`.
--: nf.plural: (one: string, other: string, count: number, arguments: { [string]: any }?) -> string
nf.plural = nf.texts.plural
