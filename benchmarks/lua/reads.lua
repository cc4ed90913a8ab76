-- Each line of the file is a path and a key. They are asked for in turn.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local path, key = line:match("(%S+) (%S+)")
    requests[#requests + 1] = wrk.format("GET", path, {Authorization = "Bearer " .. key})
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
