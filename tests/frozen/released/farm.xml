<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="161" rows="121" cell="5" min-height="-12000" max-height="12000">
    <perlin name="noise" seed="12" octaves="3" persistence="0.35" lacunarity="2" scale="420" offset-east="0" offset-north="0" height="22" falloff="0" warp="0" blend="add" strength="1" hidden="false" />
  </terrain>
  <bands name="bands" blend="1" rock-slope="90" rock-colour="#7d766c">
    <band name="low" colour="#6f9a45" upper="0.5" />
    <band name="high" colour="#b3b168" upper="1" />
  </bands>
  <georeference name="georeference" crs="EPSG:32632" easting="500000" northing="5400000" />
  <field name="field" outline="MULTIPOLYGON(((-360 -250, 330 -265, 365 60, 150 250, -340 230, -360 -250), (-60 -40, -60 30, 20 30, 20 -40, -60 -40)))" />
  <soil name="soil" texture="silt-loam" crop="maize" sowing="115" irrigation="0" start-depletion="0" runoff="0.5" depth="0.3" noise="0.01" temperature-noise="0.2" interval="1" seed="1" cells="128" field-capacity="0.32" wilting-point="0.12" roots="0.8" easy-share="0.5" crop-factor="1.15" season-days="140" />
  <weather name="weather" data="" start="2025-01-01" latitude="48.75" elevation="300" wind-height="2" seed="1" mean-temperature="10" yearly-rain="650" />
  <sensors name="sensors" radius="75" goal="coverage" count="24" coverage="100" layout="cover" weighting="none" setback="0" spacing="0" max-slope="90" min-margin="0" cost="300" seed="1">
    <sensor name="S001" east="-288.899584" north="183.612927" locked="false" />
    <sensor name="S002" east="-198.423764" north="168.317491" locked="false" />
    <sensor name="S003" east="-103.715728" north="199.491203" locked="false" />
    <sensor name="S004" east="23.883614" north="206.844185" locked="false" />
    <sensor name="S005" east="150.307511" north="207.678347" locked="false" />
    <sensor name="S006" east="241.976309" north="114.095891" locked="false" />
    <sensor name="S007" east="117.575503" north="98.577217" locked="false" />
    <sensor name="S008" east="-7.898957" north="96.302468" locked="false" />
    <sensor name="S009" east="-104.400829" north="61.853975" locked="false" />
    <sensor name="S010" east="-304.413218" north="69.38591" locked="false" />
    <sensor name="S011" east="-311.269527" north="-55.237419" locked="false" />
    <sensor name="S012" east="-209.398332" north="36.128421" locked="false" />
    <sensor name="S013" east="-107.566651" north="-56.321863" locked="false" />
    <sensor name="S014" east="83.480238" north="-12.937217" locked="false" />
    <sensor name="S015" east="210.485307" north="-4.702057" locked="false" />
    <sensor name="S016" east="320.088652" north="28.446849" locked="false" />
    <sensor name="S017" east="313.608158" north="-100.891978" locked="false" />
    <sensor name="S018" east="183.884514" north="-114.777242" locked="false" />
    <sensor name="S019" east="93.845537" north="-150.433403" locked="false" />
    <sensor name="S020" east="-10.352284" north="-110.898982" locked="false" />
    <sensor name="S021" east="-209.014459" north="-100.413188" locked="false" />
    <sensor name="S022" east="-323.450722" north="-184.62663" locked="false" />
    <sensor name="S023" east="-218.519043" north="-228.510029" locked="false" />
    <sensor name="S024" east="-106.423306" north="-192.523797" locked="false" />
    <sensor name="S025" east="6.970653" north="-246.362117" locked="false" />
    <sensor name="S026" east="152.069515" north="-236.916386" locked="false" />
    <sensor name="S027" east="277.333974" north="-211.75386" locked="false" />
  </sensors>
  <radio name="radio" frequency="868" antenna="1" power="14" gain="0" sensitivity="-124" gateway-power="14" gateway-gain="3" gateway-sensitivity="-130" crop-loss="10" fading="10" />
  <gateway name="gateway" east="-105.496994" north="30.896653" mast="5" cost="1500" />
</scene>
