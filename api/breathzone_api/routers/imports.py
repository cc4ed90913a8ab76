from breathzone_api.access import guarded_router

router = guarded_router("imports")
