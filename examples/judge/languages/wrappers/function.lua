-- Call an entry that is a function: function.lua SOURCE returns|prints [GRID]...
-- Or only parse it: function.lua SOURCE parses

-- The source may take any global name for itself, so these are kept from before.
local io, ipairs, os, pcall, table, tostring, type = io, ipairs, os, pcall, table, tostring, type
local load = loadstring or load

local path, mode = ...
local later_grids = { select(3, ...) }

local function contents(file)
  local text = file:read("*a")
  file:seek("set")
  return text
end

local function compile(code)
  return load(code, "@" .. path)
end

-- If the source ends in an expression, it comes to return that. Only the parser can
-- tell where one starts.
local function compile_with_return(source)
  local start = 1
  while start do
    local helpers = source:sub(1, start - 1)
    local chunk = compile(helpers) and compile(helpers .. " return " .. source:sub(start))
    if chunk then
      return chunk
    end
    start = source:find("function%s*%(", start + 1)
  end
end

-- The names that the source may give to functions, in their order.
local function function_names(source)
  local names = {}
  for start, name in source:gmatch("()([%a_][%w_]*)") do
    local is_declared = source:sub(math.max(start - 20, 1), start - 1):find("function%s+$")
    local is_assigned = source:find("^%s*=%s*function", start + #name)
      or source:find("^%s*=%s*load", start + #name)
    if is_declared or is_assigned then
      names[#names + 1] = name
    end
  end
  return names
end

-- The chunk returns its last expression, or else nothing and a value for each name.
local function compile_source(source, names)
  return compile_with_return(source)
    or compile(source .. "\nreturn nil, {" .. table.concat(names, ", ") .. "}")
    or compile(source)
    or error(select(2, compile((source:gsub("^%s*function%s*%(", "return %0")))), 0)
end

local function find_function(chunk, names)
  local value, named = chunk()
  if type(value) == "function" then
    return "the last expression", value
  end
  for i = type(named) == "table" and #names or 0, 1, -1 do
    if type(named[i]) == "function" then
      return names[i], named[i]
    end
  end
  return "no function"
end

-- Golfers may end a call with an error.
local function ends_well(code)
  local has_returned, value = pcall(code, contents(io.input()))
  if not has_returned then
    io.stderr:write(tostring(value), "\n")
  elseif value ~= nil and mode == "returns" then
    io.stdout:write(type(value) == "table" and table.concat(value) or tostring(value))
  end
  io.stdout:flush()
  return has_returned
end

local function main()
  local source = contents(io.open(path, "rb")):gsub("^\239\187\191", ""):gsub("^#[^\n]*", "")
  local names = function_names(source)
  local chunk = compile_source(source, names)
  if mode == "parses" then
    return true
  end
  local name, code = find_function(chunk, names)
  local note = io.open(path:gsub("[^/]*$", "called", 1), "w")
  note:write(name)
  note:close()
  if not code then
    return true
  end

  local all_ended_well = ends_well(code)
  for _, later in ipairs(later_grids) do
    io.stdout:write("\0")
    io.stdout:flush()
    io.input(later)
    all_ended_well = ends_well(code) and all_ended_well
  end
  return all_ended_well
end

local has_returned, value = pcall(main)
if not has_returned then
  io.stderr:write(tostring(value), "\n")
end
os.exit(has_returned and value and 0 or 1)
