<?xml version="1.0" encoding="UTF-8"?>
<scene version="2">
  <terrain name="terrain" columns="1025" rows="1025" cell="2">
    <billow name="noise" seed="5" octaves="4" persistence="0.22" scale="1150" height="680" warp="0.3"/>
    <erosion name="erosion" method="rivers" valleys="0.5" deposition="0.1" detail="0.8" talus="56" strata="0.6" bed-thickness="60" dip="1"/>
    <clamp name="plateau" min="-1000" max="215" softness="6" strength="0.92"/>
    <terrace name="strata" step="9" sharpness="0.5" strength="0.15"/>
  </terrain>
  <bands name="bands" blend="0.3">
    <band name="floor" colour="#8f8a58" upper="0.08"/>
    <band name="shale" colour="#96573c" upper="0.26"/>
    <band name="redwall" colour="#b8683f" upper="0.45"/>
    <band name="sandstone" colour="#d6a674" upper="0.58"/>
    <band name="mudstone" colour="#a95a3a" upper="0.8"/>
    <band name="rim" colour="#c99a68" upper="1"/>
  </bands>
  <sun name="sun"/>
</scene>
