<?xml version="1.0" encoding="UTF-8"?>
<scene version="1">
  <terrain name="terrain" columns="1025" rows="1025" cell="1" min-height="-12000" max-height="12000">
    <perlin name="noise" seed="7" octaves="8" persistence="0.47" lacunarity="2" scale="270" offset-east="0" offset-north="0" height="110" falloff="1" />
  </terrain>
  <bands name="bands" blend="0.8">
    <band name="sand" colour="#e2d3a2" upper="0.25" />
    <band name="meadow" colour="#7fa34a" upper="0.38" />
    <band name="forest" colour="#47723a" upper="0.64" />
    <band name="rock" colour="#8a8174" upper="0.87" />
    <band name="snow" colour="#f1f3f4" upper="1" />
  </bands>
  <water name="water" level="0" colour="#14527a" clarity="12" />
  <sensors name="sensors" layout="lloyd" goal="count" count="24" coverage="100" radius="130" seed="1">
    <sensor name="S001" east="-13.26682082370182" north="13.55434779264759" />
    <sensor name="S002" east="379.4056584455908" north="211.18452036034049" />
    <sensor name="S003" east="423.0009840473283" north="-190.4507967631625" />
    <sensor name="S004" east="-225.3869386986488" north="-402.35599000978453" />
    <sensor name="S005" east="-394.14735096926097" north="-200.4706346582586" />
    <sensor name="S006" east="416.0262188911347" north="410.09548212945197" />
    <sensor name="S007" east="-213.538136736029" north="405.0389949544522" />
    <sensor name="S008" east="-229.6354361579187" north="18.124166087282873" />
    <sensor name="S009" east="0.9149394997587592" north="405.46997865453545" />
    <sensor name="S010" east="404.08117644494865" north="-406.9473427814838" />
    <sensor name="S011" east="213.06312815312873" north="404.0510249507381" />
    <sensor name="S012" east="242.21890048227505" north="-213.96483733366856" />
    <sensor name="S013" east="45.88866706846823" north="-195.45140509527775" />
    <sensor name="S014" east="-24.73885756223835" north="-404.23377960006616" />
    <sensor name="S015" east="-418.5747084938927" north="-407.7982809475659" />
    <sensor name="S016" east="-383.3512734206629" north="209.7928474130206" />
    <sensor name="S017" east="125.14494018234726" north="203.8399527640239" />
    <sensor name="S018" east="-423.7268816400448" north="4.94489939694347" />
    <sensor name="S019" east="-415.7599250577811" north="409.97819747047265" />
    <sensor name="S020" east="184.4645545527876" north="-412.89897187729883" />
    <sensor name="S021" east="-167.46555696579046" north="-190.25123834642457" />
    <sensor name="S022" east="208.15685634388623" north="2.7821423641352965" />
    <sensor name="S023" east="-124.42928586650126" north="210.4753635761723" />
    <sensor name="S024" east="413.99272714039836" north="16.0445011137668" />
  </sensors>
</scene>
