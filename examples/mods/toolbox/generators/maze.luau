local nf = require("@nightfalls")

local THICKNESS = 0.5
local WAYS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

-- A wall goes by its middle, in cells from the north-west corner.
local function wall_at(x: number, z: number): string
	return `{x} {z}`
end

-- Walks at random from cell to cell, and backs up at each dead end. Gives the walls that it went through.
local function carve(across: number, deep: number): { [string]: boolean }
	local open, visited, trail = {}, { [wall_at(0.5, 0.5)] = true }, { { 0.5, 0.5 } }
	while #trail > 0 do
		local x, z = table.unpack(trail[#trail])
		local fresh = {}
		for _, way in WAYS do
			local to_x, to_z = x + way[1], z + way[2]
			if to_x > 0 and to_x < across and to_z > 0 and to_z < deep and not visited[wall_at(to_x, to_z)] then
				table.insert(fresh, { to_x, to_z })
			end
		end
		local to = nf.random.pick(fresh)
		if to then
			visited[wall_at(to[1], to[2])] = true
			open[wall_at((x + to[1]) / 2, (z + to[2]) / 2)] = true
			table.insert(trail, to)
		else
			table.remove(trail)
		end
	end
	return open
end

return function(options, origin)
	local across, deep, cell = options.across, options.deep, options.cell
	local open = carve(across, deep)
	open[wall_at(0.5, deep)], open[wall_at(across - 0.5, 0)] = true, true

	local function raise(x: number, z: number, yaw: number, length: number, height: number)
		if not open[wall_at(x, z)] then
			nf.objects.spawn_with("base:block", origin + vector.create(x - across / 2, 0, z - deep / 2) * cell, yaw, {
				size = vector.create(length, height, THICKNESS),
				props = { material = options.material },
			})
		end
	end
	for x = 0, across do
		for z = 0, deep do
			-- A post at each corner, so that no two walls overlap.
			raise(x, z, 0, THICKNESS, options.height)
			if x < across then
				raise(x + 0.5, z, 0, cell - THICKNESS, options.height)
			end
			if z < deep then
				raise(x, z + 0.5, 90, cell - THICKNESS, options.height)
			end
		end
	end
end
