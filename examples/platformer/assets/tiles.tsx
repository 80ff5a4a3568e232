<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="tiles.png" width="256" height="144"/>
 <tile id="0">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="21">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="22">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="23">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="24">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="25">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="26">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="27">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="28">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="29">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="30">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="31">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="32">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="33">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="34">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="35">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="36">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="37">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="38">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="39">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="40">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="41">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="42">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="43">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="44">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="45">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="46">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="47">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="48">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="49">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="50">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="51">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="52">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="53">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup>
 </tile>
 <tile id="54">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="55">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="56">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="57">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup>
 </tile>
 <tile id="58">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="59">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="60">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="61">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="62">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="63">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="64">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="71">
  <properties><property name="collision" value="one-way"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,5 0,5"/></object></objectgroup>
 </tile>
 <tile id="72">
  <properties><property name="collision" value="one-way"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,5 0,5"/></object></objectgroup>
 </tile>
 <tile id="73">
  <properties><property name="collision" value="one-way"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,5 0,5"/></object></objectgroup>
 </tile>
 <tile id="76" type="crate">
  <properties><property name="collision" value="solid"/></properties>
 </tile>
 <tile id="77" type="coin">
  <properties><property name="collision" value="trigger"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="2,2 14,2 14,14 2,14"/></object></objectgroup>
  <animation>
   <frame tileid="77" duration="100"/>
   <frame tileid="78" duration="100"/>
   <frame tileid="79" duration="100"/>
   <frame tileid="80" duration="100"/>
   <frame tileid="81" duration="100"/>
   <frame tileid="82" duration="100"/>
  </animation>
 </tile>
 <tile id="83" type="water">
  <properties><property name="collision" value="trigger"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,8 16,16 0,16"/></object></objectgroup>
  <animation>
   <frame tileid="83" duration="120"/>
   <frame tileid="84" duration="120"/>
   <frame tileid="85" duration="120"/>
   <frame tileid="86" duration="120"/>
   <frame tileid="87" duration="120"/>
   <frame tileid="88" duration="120"/>
   <frame tileid="89" duration="120"/>
   <frame tileid="90" duration="120"/>
  </animation>
 </tile>
 <tile id="91" type="water">
  <properties><property name="collision" value="trigger"/></properties>
  <animation>
   <frame tileid="91" duration="120"/>
   <frame tileid="92" duration="120"/>
   <frame tileid="93" duration="120"/>
   <frame tileid="94" duration="120"/>
   <frame tileid="95" duration="120"/>
   <frame tileid="96" duration="120"/>
   <frame tileid="97" duration="120"/>
   <frame tileid="98" duration="120"/>
  </animation>
 </tile>
 <tile id="99" type="water">
  <properties><property name="collision" value="trigger"/></properties>
 </tile>
 <tile id="100">
  <animation>
   <frame tileid="100" duration="70"/>
   <frame tileid="101" duration="70"/>
   <frame tileid="102" duration="70"/>
   <frame tileid="103" duration="70"/>
  </animation>
 </tile>
 <tile id="104">
  <animation>
   <frame tileid="104" duration="90"/>
   <frame tileid="105" duration="90"/>
   <frame tileid="106" duration="90"/>
   <frame tileid="107" duration="90"/>
  </animation>
 </tile>
 <tile id="111">
  <animation>
   <frame tileid="111" duration="260"/>
   <frame tileid="112" duration="260"/>
   <frame tileid="113" duration="260"/>
   <frame tileid="114" duration="260"/>
  </animation>
 </tile>
 <tile id="115">
  <animation>
   <frame tileid="115" duration="260"/>
   <frame tileid="116" duration="260"/>
   <frame tileid="117" duration="260"/>
   <frame tileid="118" duration="260"/>
  </animation>
 </tile>
 <tile id="119">
  <animation>
   <frame tileid="119" duration="340"/>
   <frame tileid="120" duration="340"/>
   <frame tileid="121" duration="340"/>
   <frame tileid="122" duration="340"/>
  </animation>
 </tile>
 <tile id="123">
  <animation>
   <frame tileid="123" duration="340"/>
   <frame tileid="124" duration="340"/>
   <frame tileid="125" duration="340"/>
   <frame tileid="126" duration="340"/>
  </animation>
 </tile>
 <tile id="135" type="thorns">
  <properties><property name="collision" value="trigger"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="3,11 13,11 13,16 3,16"/></object></objectgroup>
 </tile>
 <wangsets><wangset name="land" type="mixed" tile="-1">
  <wangcolor name="ground" color="#82c04c" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
  <wangtile tileid="1" wangid="1,1,1,1,1,1,1,1"/>
  <wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/>
  <wangtile tileid="3" wangid="1,1,1,1,1,1,1,1"/>
  <wangtile tileid="4" wangid="1,1,1,1,1,1,1,0"/>
  <wangtile tileid="5" wangid="1,1,1,1,1,0,1,1"/>
  <wangtile tileid="6" wangid="1,1,1,1,1,0,1,0"/>
  <wangtile tileid="7" wangid="1,1,1,1,1,0,0,0"/>
  <wangtile tileid="8" wangid="1,1,1,0,1,1,1,1"/>
  <wangtile tileid="9" wangid="1,1,1,0,1,1,1,0"/>
  <wangtile tileid="10" wangid="1,1,1,0,1,0,1,1"/>
  <wangtile tileid="11" wangid="1,1,1,0,1,0,1,0"/>
  <wangtile tileid="12" wangid="1,1,1,0,1,0,0,0"/>
  <wangtile tileid="13" wangid="1,1,1,0,0,0,1,1"/>
  <wangtile tileid="14" wangid="1,1,1,0,0,0,1,0"/>
  <wangtile tileid="15" wangid="1,1,1,0,0,0,0,0"/>
  <wangtile tileid="16" wangid="1,0,1,1,1,1,1,1"/>
  <wangtile tileid="17" wangid="1,0,1,1,1,1,1,0"/>
  <wangtile tileid="18" wangid="1,0,1,1,1,0,1,1"/>
  <wangtile tileid="19" wangid="1,0,1,1,1,0,1,0"/>
  <wangtile tileid="20" wangid="1,0,1,1,1,0,0,0"/>
  <wangtile tileid="21" wangid="1,0,1,0,1,1,1,1"/>
  <wangtile tileid="22" wangid="1,0,1,0,1,1,1,0"/>
  <wangtile tileid="23" wangid="1,0,1,0,1,0,1,1"/>
  <wangtile tileid="24" wangid="1,0,1,0,1,0,1,0"/>
  <wangtile tileid="25" wangid="1,0,1,0,1,0,0,0"/>
  <wangtile tileid="26" wangid="1,0,1,0,0,0,1,1"/>
  <wangtile tileid="27" wangid="1,0,1,0,0,0,1,0"/>
  <wangtile tileid="28" wangid="1,0,1,0,0,0,0,0"/>
  <wangtile tileid="29" wangid="1,0,0,0,1,1,1,1"/>
  <wangtile tileid="30" wangid="1,0,0,0,1,1,1,0"/>
  <wangtile tileid="31" wangid="1,0,0,0,1,0,1,1"/>
  <wangtile tileid="32" wangid="1,0,0,0,1,0,1,0"/>
  <wangtile tileid="33" wangid="1,0,0,0,1,0,0,0"/>
  <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
  <wangtile tileid="35" wangid="1,0,0,0,0,0,1,0"/>
  <wangtile tileid="36" wangid="1,0,0,0,0,0,0,0"/>
  <wangtile tileid="37" wangid="0,0,1,1,1,1,1,0"/>
  <wangtile tileid="38" wangid="0,0,1,1,1,1,1,0"/>
  <wangtile tileid="39" wangid="0,0,1,1,1,1,1,0"/>
  <wangtile tileid="40" wangid="0,0,1,1,1,1,1,0"/>
  <wangtile tileid="41" wangid="0,0,1,1,1,0,1,0"/>
  <wangtile tileid="42" wangid="0,0,1,1,1,0,0,0"/>
  <wangtile tileid="43" wangid="0,0,1,0,1,1,1,0"/>
  <wangtile tileid="44" wangid="0,0,1,0,1,0,1,0"/>
  <wangtile tileid="45" wangid="0,0,1,0,1,0,0,0"/>
  <wangtile tileid="46" wangid="0,0,1,0,0,0,1,0"/>
  <wangtile tileid="47" wangid="0,0,1,0,0,0,0,0"/>
  <wangtile tileid="48" wangid="0,0,0,0,1,1,1,0"/>
  <wangtile tileid="49" wangid="0,0,0,0,1,0,1,0"/>
  <wangtile tileid="50" wangid="0,0,0,0,1,0,0,0"/>
  <wangtile tileid="51" wangid="0,0,0,0,0,0,1,0"/>
 </wangset></wangsets>
</tileset>
