-- Each line of the file names a device. Devices take turns, and every reading is new.
-- Arguments: the file, "breathzone" or "influx", readings an upload, and the first reading's Unix time.
local devices, sent, round, body, parts = {}, 0, -1, nil, nil
local target, size, start

function init(args)
  for line in io.lines(args[1]) do devices[#devices + 1] = line end
  target, size, start = args[2], tonumber(args[3]), tonumber(args[4])
end

local function prepare()
  parts = target == "influx" and {"air,device="} or {}
  for i = 0, size - 1 do
    local time = start + 5 * (round * size + i)
    local pm25, rh, temperature = 5 + 20 * math.random(), 40 + 10 * math.random(), 20 + 3 * math.random()
    if target == "influx" then
      local following = i < size - 1 and "\nair,device=" or ""
      parts[#parts + 1] = (" pm25=%.1f,rh=%.1f,temperature=%.1f %d%s"):format(pm25, rh, temperature, time, following)
    else
      local stamp = os.date("!%Y-%m-%dT%H:%M:%SZ", time)
      parts[#parts + 1] = ('{"time":"%s","pm25":%.1f,"rh":%.1f,"temperature":%.1f}'):format(stamp, pm25, rh, temperature)
    end
  end
  body = '{"readings":[' .. table.concat(parts, ",") .. "]}"
end

function request()
  if sent % #devices == 0 then
    round = round + 1
    prepare()
  end
  local device = devices[sent % #devices + 1]
  sent = sent + 1
  if target == "influx" then
    return wrk.format("POST", "/write?db=bench&precision=s", {}, table.concat(parts, device))
  end
  return wrk.format("POST", "/readings", {Authorization = "Bearer " .. device}, body)
end
