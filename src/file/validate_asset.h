// The core validates whole profiles, so any other asset is put into a profile made for the purpose.
#ifndef WY_FILE_VALIDATE_ASSET_H
#define WY_FILE_VALIDATE_ASSET_H

#include "file/loader.h"

// Has the core check the rules that span several fields.
bool wy_validate_asset(Loader *loader, const Asset *asset);

#endif
