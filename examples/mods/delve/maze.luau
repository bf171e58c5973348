--!strict
-- Builds a square maze to the north-east of the origin, in which every cell can be reached.
local nf = require("@nightfalls")

-- Metres: across one cell, and a wall's height and thickness.
local CELL, HEIGHT, THICKNESS = 6, 2.4, 0.8
local WAYS = { vector.create(1, 0, 0), vector.create(0, 0, -1), vector.create(-1, 0, 0), vector.create(0, 0, 1) }

-- Gives the middle of each cell. The first is the origin, and the last is the end of the longest way from there.
return function(side: number): { vector }
	local steps_to, is_open = { [vector.zero] = 0 }, {}
	local function is_inside(cell: vector): boolean
		return cell.x >= 0 and cell.x < side and cell.z <= 0 and cell.z > -side
	end
	local cells = { vector.zero }
	local function carve(cell: vector)
		local first = math.random(#WAYS)
		for turn = first, first + #WAYS - 1 do
			local beyond = cell + WAYS[turn % #WAYS + 1]
			if is_inside(beyond) and not steps_to[beyond] then
				steps_to[beyond], is_open[cell + beyond] = steps_to[cell] + 1, true
				table.insert(cells, beyond)
				carve(beyond)
			end
		end
	end
	carve(vector.zero)
	table.sort(cells, function(one, other)
		return steps_to[one] < steps_to[other]
	end)

	for place, cell in cells do
		for _, way in WAYS do
			local edge = cell + cell + way
			if not is_open[edge] then
				is_open[edge] = true
				nf.objects.spawn_with("base:wall", edge * CELL / 2, nf.yaw_of(way), {
					size = vector.create(CELL + THICKNESS - 0.02, HEIGHT, THICKNESS),
					props = { ruin = 0.25, seed = math.random(0, 5) },
				})
			end
		end
		cells[place] = cell * CELL
	end
	return cells
end
