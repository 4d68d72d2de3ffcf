"""Where `InputError` was. Import it from `common.errors`."""

from common.errors import InputError as InputError
