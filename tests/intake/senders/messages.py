"""Made-up messages in each sender's shape."""

SENT = "2026-02-03T10:00:00.250999999Z"
SENT_S = 1770112800.251


def tts(decoded, eui="70B3D57ED0000001", sent=SENT, **more):
    uplink = {"frm_payload": "AQID", "received_at": sent} | ({} if decoded is None else {"decoded_payload": decoded})
    ids = {"device_id": "one", "dev_eui": eui}
    return {"end_device_ids": ids, "received_at": "2026-02-03T10:00:09Z", "uplink_message": uplink} | more


def chirpstack(decoded, eui="70b3d57ed0000001", sent=SENT):
    return {"time": sent.replace("Z", "+00:00"), "deviceInfo": {"devEui": eui}, "data": "AQID", "object": decoded}


def airrohr(**values):
    pairs = [{"value_type": name, "value": value} for name, value in values.items()]
    return {"esp8266id": "123", "software_version": "NRZ-2024-135", "sensordatavalues": pairs}
