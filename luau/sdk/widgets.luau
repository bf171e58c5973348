-- Widgets, which a script writes as nested tables and the game takes as a flat list.
local nf, sdk = ...
local host = sdk.host

--- What it is. The function that makes it sets this.
--: Node.form: Form?
--- The nodes inside it.
--: Node.children: { Node }?
--- A box's background, a bar's fill, an image's tint, or the ink of a text or a line. It can be written "#ff8040".
--: Node.color: (Color | string)?
--- The colour of a thin line round it.
--: Node.border: (Color | string)?
--- Of a map: the colour in which it draws the solids that are in the player's way.
--: Node.walls: (Color | string)?

local COLORS = { "color", "border", "walls" }
local DEEPEST = 16

local function node(form: string, fields: any, children: any): Node
	if fields ~= nil and (type(fields) ~= "table" or #fields > 0) then
		error("a node takes a table of its fields, and then a list of its children: `row({ gap = 4 }, { one, two })`")
	end
	local made = if fields then table.clone(fields) else {}
	made.form, made.children = form, children or made.children
	return made
end

--- A box. Each of its children is put at its own `anchor` in it.
function nf.hud.rectangle(fields: Node?, children: { Node }?): Node
	return node("Rectangle", fields, children)
end

--- A box whose children stand side by side.
function nf.hud.row(fields: Node?, children: { Node }?): Node
	return node("Row", fields, children)
end

--- A box whose children stand one above another.
function nf.hud.column(fields: Node?, children: { Node }?): Node
	return node("Column", fields, children)
end

--- A box that is filled from the left. With no `fill`, it keeps to the health of what it follows, or of the player.
function nf.hud.bar(fields: Node?, children: { Node }?): Node
	return node("Bar", fields, children)
end

--- The room from above, with the player in the middle. A child with `object`, `tag`, `foes` or `at` is a mark on it.
function nf.hud.map(fields: Node, children: { Node }?): Node
	return node("Map", fields, children)
end

--- A line from its own place `to` another.
function nf.hud.line(fields: Node): Node
	return node("Line", fields)
end

--- A text.
function nf.hud.text(text: string, fields: Node?): Node
	local made = node("Text", fields)
	made.text = text
	return made
end

--- A texture, as `mod:name`, or `name` for one of this mod's.
function nf.hud.image(image: string, fields: Node?, children: { Node }?): Node
	local made = node("Image", fields, children)
	made.image = image
	return made
end

local function color_of(text: string, field: string): number
	local digits = string.match(text, "^%s*#?(%x+)%s*$") or ""
	if #digits == 3 or #digits == 4 then
		digits = string.gsub(digits, ".", "%0%0")
	end
	if #digits ~= 6 and #digits ~= 8 then
		error(`\`{field}\` can't be "{text}"; write it as "#c2185b", or with an opacity as "#c2185b80"`)
	end
	return tonumber(if #digits == 6 then digits .. "ff" else digits, 16)
end

local function flatten(widget: any, list: { any }, depth: number): { any }
	if type(widget) ~= "table" or widget.form == nil then
		error("a widget is made by functions such as `nf.hud.row` and `nf.hud.text`")
	elseif depth > DEEPEST then
		error(`this widget is more than {DEEPEST} deep`)
	end
	local flat, children = table.clone(widget), widget.children or {}
	if type(children) ~= "table" or #children == 0 and next(children) ~= nil then
		error("a node's children must be a list, even if there is only one")
	end
	flat.children = #children
	for _, field in COLORS do
		if type(flat[field]) == "string" then
			flat[field] = color_of(flat[field], field)
		end
	end
	table.insert(list, flat)
	for place = 1, #children do
		flatten(children[place], list, depth + 1)
	end
	return list
end

--- Shows a widget to a player, until it is hidden or shown anew under this name. Bars and marks follow their objects by
--- themselves, so it needs showing again only when it changes.
function nf.hud.show(player: Object, name: string, widget: Node)
	host.hud.show(player, name, flatten(widget, {}, 1))
end

--- Shows a widget in the world, in place of this mod's label of that name. One that has `seconds` can have an empty
--- name, and then replaces none.
function nf.hud.show_label(name: string, pin: Pin, widget: Node)
	host.hud.show_label(name, pin, flatten(widget, {}, 1))
end
