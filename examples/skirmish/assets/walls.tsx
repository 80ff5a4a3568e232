<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="walls" tilewidth="48" tileheight="72" tilecount="64" columns="16">
 <tileoffset x="-8" y="8" />
 <image source="walls.png" width="768" height="288" />
 <tile id="0" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="2" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="3" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="4" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="5" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="6" probability="0.4">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="7" probability="0.15">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="8" probability="0.3">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="9" probability="0.2">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="10" probability="0.5">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="11" probability="0.7" type="torch">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="11" duration="90" />
   <frame tileid="40" duration="90" />
   <frame tileid="41" duration="90" />
   <frame tileid="42" duration="90" />
   <frame tileid="43" duration="90" />
   <frame tileid="44" duration="90" />
  </animation>
 </tile>
 <tile id="12" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="13" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="14" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="15" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="16" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="17" probability="0.4">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="18" probability="0.15">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="19" probability="0.3">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="20" probability="0.2">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="21" probability="0.5">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="22" probability="0.7" type="torch">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="22" duration="90" />
   <frame tileid="45" duration="90" />
   <frame tileid="46" duration="90" />
   <frame tileid="47" duration="90" />
   <frame tileid="48" duration="90" />
   <frame tileid="49" duration="90" />
  </animation>
 </tile>
 <tile id="23" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="24" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="25" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="26" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="27" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="28" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="29" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="30" probability="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="32" probability="1" type="pillar">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="1" />
  </properties>
 </tile>
 <tile id="33" probability="1" type="ruin">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="1" />
  </properties>
 </tile>
 <tile id="34" probability="1" type="statue">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="2" />
  </properties>
 </tile>
 <tile id="35" probability="1" type="tomb">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="2" />
  </properties>
 </tile>
 <tile id="36" probability="1" type="barrels">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="2" />
  </properties>
 </tile>
 <tile id="37" probability="1" type="crystals">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="2" />
  </properties>
 </tile>
 <tile id="38" probability="1" type="brazier">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="2" />
  </properties>
 </tile>
 <tile id="39" probability="1" type="fire">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="collision_category" type="int" value="2" />
  </properties>
  <animation>
   <frame tileid="39" duration="90" />
   <frame tileid="50" duration="90" />
   <frame tileid="51" duration="90" />
   <frame tileid="52" duration="90" />
   <frame tileid="53" duration="90" />
   <frame tileid="54" duration="90" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="walls" type="corner" tile="-1">
   <wangcolor name="void" color="#342c4e" tile="-1" probability="1" />
   <wangcolor name="floor" color="#a48c82" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="2" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="3" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="4" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="5" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="6" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="7" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="8" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="9" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="10" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="11" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="12" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="13" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="14" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="15" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="16" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="17" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="18" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="19" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="20" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="21" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="22" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="23" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="25" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="26" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="27" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="28" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="29" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="30" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="31" wangid="0,2,0,2,0,2,0,2" />
  </wangset>
 </wangsets>
</tileset>
