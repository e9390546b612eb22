@tool
@abstract
class_name WarySense
extends WaryResource
## One of a profile's senses: a [WarySight], [WaryHearing], [WaryDamage], [WaryProximity], [WarySmell] or
## [WaryCustomSense].
