-- The run, settings, sounds, goals, messages, storage, the environment and tables.
local nf, sdk = ...
local host = sdk.host

--- Adds a line to this mod's log, as `print` does.
--: nf.log: (...any) -> ()
nf.log = print

--- The length of a tick, in seconds.
--: nf.run.TICK_SECONDS: number
nf.run.TICK_SECONDS = 1 / 60

--- Seconds played in this room.
function nf.run.seconds(): number
	return host.run.ticks() / 60
end

--- A setting that is `true` or `false`.
function nf.settings.flag(name: string): boolean
	return host.settings.number(name) ~= 0
end

--- Plays `mod:name`, or this mod's `name`, alike everywhere. `volume` is from 0 to 1, which is the default.
function nf.sounds.play(name: string, volume: number?)
	host.sounds.play(name, nil, volume or 1)
end

--- Plays a sound that comes from a place, and fades with distance.
function nf.sounds.play_at(name: string, at: vector, volume: number?)
	assert(at, "`play_at` needs a place")
	host.sounds.play(name, at, volume or 1)
end

--- Has the bot go within `radius` metres of a place, until the goal of this name is cleared.
function nf.goals.go_to(name: string, at: vector, radius: number)
	host.goals.set(name, at, radius)
end

--- The same, and there it presses `action` twice a second.
function nf.goals.press_at(name: string, action: string, at: vector, radius: number)
	assert(action, "`press_at` needs an action")
	host.goals.set(name, at, radius, action)
end

--- What it says.
--: Message.body: any

--- Sends a value to every mod that asks for `topic` in the next tick, this one included. It goes as CBOR.
function nf.messages.send(topic: string, body: any)
	host.messages.send(topic, sdk.encode(body, "body", "this message can't be sent"))
end

--- The messages on this topic since the last tick. One that isn't CBOR is logged and passed over.
function nf.messages.received(topic: string): { Message }
	local messages = {}
	for _, message in host.messages.received(topic) do
		local is_read, body = pcall(sdk.decode, message.body)
		if is_read then
			table.insert(messages, { sender = message.sender, body = body })
		else
			print(`passed over a message from \`{message.sender}\` on \`{topic}\`: it isn't CBOR`)
		end
	end
	return messages
end

--- The value under a key in this mod's lasting storage, or nil.
function nf.storage.get(key: string): any
	local bytes = host.storage.get(key)
	if bytes == nil then
		return nil
	end
	local is_read, value = pcall(sdk.decode, bytes)
	if not is_read then
		print(`passed over the stored value of \`{key}\`: it isn't CBOR`)
	end
	return if is_read then value else nil
end

--- Keeps a number, a string, a boolean, a vector or a table of those under a key. With nil, it removes that key.
function nf.storage.set(key: string, value: any)
	host.storage.set(key, if value == nil then nil else sdk.encode(value, "value", "this can't be stored"))
end

--- Changes the room's sky, fog, light and sound, by the room file's own fields: `{ sky = { color = "#401010" } }`.
--- It fades over `seconds`, or else comes at once. The fog's `end` can be written `end_`.
function nf.environment.set(changes: { [string]: { [string]: any } }, seconds: number?)
	assert(type(changes) == "table", '`set` takes a table, such as `{ sky = { color = "#401010" } }`')
	for _, group in sdk.names_in(changes) do
		assert(type(changes[group]) == "table", `\`{group}\` must be a table of fields, as in a room's file`)
		for _, name in sdk.names_in(changes[group]) do
			local field, value = `{group}.{if name == "end_" then "end" else name}`, changes[group][name]
			if type(value) == "string" then
				host.environment.set_text(field, value, seconds)
			elseif type(value) == "boolean" then
				host.environment.set_number(field, if value then 1 else 0, seconds)
			else
				host.environment.set_number(field, value, seconds)
			end
		end
	end
end

--- Its `id`.
--: Row.id: string
local Row, row_class = sdk.class("Row")

--- The row with this id, of the table `mod:name`, or this mod's `name`. If there is none, reading it stops the mod.
function nf.tables.row(name: string, id: string): Row
	return setmetatable({ table = name, id = id }, row_class)
end

--- A table's rows, as they are written.
function nf.tables.rows(name: string): { Row }
	local rows = host.tables.rows(name)
	for place, id in rows do
		rows[place] = nf.tables.row(name, id)
	end
	return rows
end

--- Its cell in a `Number` column.
function Row.number(self: Row, column: string): number
	return host.tables.number(self.table, self.id, column)
end

--- Its cell in a `Flag` column.
function Row.flag(self: Row, column: string): boolean
	return self:number(column) ~= 0
end

--- A cell that is written in quotes. A kind or a sound is given as `mod:name`.
function Row.text(self: Row, column: string): string
	return host.tables.text(self.table, self.id, column)
end

--- Its cell in an `Amounts` column: a number for each property that it names.
function Row.amounts(self: Row, column: string): { [string]: number }
	local amounts = {}
	for _, pair in host.tables.amounts(self.table, self.id, column) do
		amounts[pair[1]] = pair[2]
	end
	return amounts
end
