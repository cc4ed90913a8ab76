"""The OpenAPI document as YAML. `python -m breathzone_api.document` prints it."""

import sys

import yaml

from breathzone_api.app import build_api


def as_yaml() -> str:
    return yaml.dump(build_api().openapi(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


class _Dumper(yaml.SafeDumper):
    """Some client generators do not follow YAML's aliases."""

    def ignore_aliases(self, data: object) -> bool:
        return True


if __name__ == "__main__":
    sys.stdout.write(as_yaml())
