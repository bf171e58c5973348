-- Tables with methods that can be kept in the state, and tables of names that catch a slip.
local _, sdk = ...

function sdk.names_in(names: { [any]: any }): { string }
	local known = {}
	for name in names do
		table.insert(known, name)
	end
	table.sort(known)
	return known
end

-- A metatable by which reading a name that `names` lacks is an error, unless that name is `optional`.
local function strict(names: { [any]: any }, shown: string, optional: { string })
	local function refuse(_, typed)
		if not table.find(optional, typed) then
			local help = sdk.host.sources.suggest(tostring(typed), sdk.names_in(names))
			error(`\`{shown}\` has no \`{typed}\`; {help}`)
		end
		return nil
	end
	return { __index = refuse }
end

-- A class is saved by its name, so that name can never change. After it come the fields that can be nil.
function sdk.class(name: string, ...: string)
	local methods = {}
	sdk.classes[name] = { __type = name, __index = setmetatable(methods, strict(methods, name, { ... })) }
	return methods, sdk.classes[name]
end

-- Makes `names` and the tables in it read-only and strict.
function sdk.guard(names: { [any]: any }, shown: string)
	for name, value in names do
		if type(value) == "table" and not table.isfrozen(value) then
			sdk.guard(value, `{shown}.{name}`)
		end
	end
	table.freeze(setmetatable(names, strict(names, shown, {})))
end
