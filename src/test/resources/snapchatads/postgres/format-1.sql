SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE snapchat_ads._tap_runs (
    run bigint NOT NULL,
    stream text NOT NULL,
    parents text[],
    server_process integer,
    CONSTRAINT tap_snapchat_ads CHECK (true)
);
COMMENT ON TABLE snapchat_ads._tap_runs IS 'The streams that runs of tap-snapchat-ads are loading now.';
COMMENT ON CONSTRAINT tap_snapchat_ads ON snapchat_ads._tap_runs IS '{"format":1}';
CREATE TABLE snapchat_ads._tap_state (
    stream text NOT NULL,
    parent text NOT NULL,
    bookmark json,
    columns json,
    has_rows boolean,
    labels bytea,
    runs_since_labels integer,
    CONSTRAINT tap_snapchat_ads CHECK (true)
);
COMMENT ON TABLE snapchat_ads._tap_state IS 'How far tap-snapchat-ads has read each stream. Delete a row to have it read again.';
COMMENT ON CONSTRAINT tap_snapchat_ads ON snapchat_ads._tap_state IS '{"format":1}';
CREATE TABLE snapchat_ads.ad_stats_daily (
    id text NOT NULL,
    name text,
    date date,
    start_time timestamp with time zone NOT NULL,
    ad_account_id text,
    campaign_name text,
    impressions bigint,
    spend bigint,
    CONSTRAINT tap_snapchat_ads CHECK (true)
);
COMMENT ON TABLE snapchat_ads.ad_stats_daily IS 'Each ad''s numbers for each day.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.id IS 'The id of the account, campaign, ad squad or ad.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.name IS 'Its name today.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.date IS 'The day, in the account''s time zone.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.start_time IS 'The first instant that the row covers.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.ad_account_id IS 'The ad account.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.campaign_name IS 'The campaign''s name.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.impressions IS 'Times the ad was shown.';
COMMENT ON COLUMN snapchat_ads.ad_stats_daily.spend IS 'Cost, in millionths of the account''s currency.';
COMMENT ON CONSTRAINT tap_snapchat_ads ON snapchat_ads.ad_stats_daily IS '{"format":1,"columns":[{"name":"id","type":"text"},{"name":"name","type":"text"},{"name":"date","type":"date"},{"name":"start_time","type":"instant"},{"name":"ad_account_id","type":"text"},{"name":"campaign_name","type":"text"},{"name":"impressions","type":"integer"},{"name":"spend","type":"integer"}],"keys":["id","start_time"],"added":[],"time":"start_time","parent":"ad_account_id","removed_at":null,"demo":false}';
CREATE TABLE snapchat_ads.campaigns (
    id text NOT NULL,
    name text,
    ad_account_id text,
    removed_at timestamp with time zone,
    CONSTRAINT tap_snapchat_ads CHECK (true)
);
COMMENT ON TABLE snapchat_ads.campaigns IS 'One row per campaign, deleted ones included.';
COMMENT ON COLUMN snapchat_ads.campaigns.id IS 'The campaign''s id.';
COMMENT ON COLUMN snapchat_ads.campaigns.name IS 'The campaign''s name.';
COMMENT ON COLUMN snapchat_ads.campaigns.ad_account_id IS 'Its ad account.';
COMMENT ON COLUMN snapchat_ads.campaigns.removed_at IS 'When the source stopped listing the row.';
COMMENT ON CONSTRAINT tap_snapchat_ads ON snapchat_ads.campaigns IS '{"format":1,"columns":[{"name":"id","type":"text"},{"name":"name","type":"text"},{"name":"ad_account_id","type":"text"},{"name":"removed_at","type":"instant"}],"keys":["id"],"added":["removed_at"],"time":null,"parent":"ad_account_id","removed_at":"removed_at","demo":false}';
COPY snapchat_ads._tap_runs (run, stream, parents, server_process) FROM stdin;
\.
COPY snapchat_ads._tap_state (stream, parent, bookmark, columns, has_rows, labels, runs_since_labels) FROM stdin;
campaigns	a	{}	[]	t	\N	\N
campaigns	b	{}	[]	t	\N	\N
ad_stats_daily	a	{"first_day":"2026-01-01","last_day":"2026-03-15","due_days":"","spend_days":"2026-02-05..2026-03-10","attribution":"28_DAY 1_DAY conversion","timezone":"America/Los_Angeles","columns":"1888628d0a64"}	["ad_account_id","campaign_name","date","id","impressions","name","spend","start_time"]	t	\\xb30b3acfa139674aba5c5ce2c849010e	0
ad_stats_daily	b	{"first_day":"2026-01-01","last_day":"2026-03-15","due_days":"","spend_days":"2026-02-05..2026-03-10","attribution":"28_DAY 1_DAY conversion","timezone":"America/Los_Angeles","columns":"1888628d0a64"}	["ad_account_id","campaign_name","date","id","impressions","name","spend","start_time"]	t	\\x8aeabd01f67f07a0bddde0a6e59f7a9b	0
\.
COPY snapchat_ads.ad_stats_daily (id, name, date, start_time, ad_account_id, campaign_name, impressions, spend) FROM stdin;
b-ad1	ad b-ad1	2026-01-31	2026-01-31 08:00:00+00	b	campaign b-c1	1344	8246784
b-ad1	ad b-ad1	2026-02-01	2026-02-01 08:00:00+00	b	campaign b-c1	1410	9165000
b-ad1	ad b-ad1	2026-02-02	2026-02-02 08:00:00+00	b	campaign b-c1	993	6299592
b-ad1	ad b-ad1	2026-02-03	2026-02-03 08:00:00+00	b	campaign b-c1	1171	7185256
b-ad1	ad b-ad1	2026-02-04	2026-02-04 08:00:00+00	b	campaign b-c1	957	5971680
b-ad1	ad b-ad1	2026-02-05	2026-02-05 08:00:00+00	b	campaign b-c1	1135	7436520
b-ad1	ad b-ad1	2026-02-06	2026-02-06 08:00:00+00	b	campaign b-c1	1248	8241792
b-ad1	ad b-ad1	2026-02-07	2026-02-07 08:00:00+00	b	campaign b-c1	1568	10028928
b-ad1	ad b-ad1	2026-02-08	2026-02-08 08:00:00+00	b	campaign b-c1	1438	8823568
b-ad1	ad b-ad1	2026-02-09	2026-02-09 08:00:00+00	b	campaign b-c1	1013	6321120
b-ad1	ad b-ad1	2026-02-10	2026-02-10 08:00:00+00	b	campaign b-c1	873	5492916
b-ad1	ad b-ad1	2026-02-11	2026-02-11 08:00:00+00	b	campaign b-c1	957	5822388
b-ad1	ad b-ad1	2026-02-12	2026-02-12 08:00:00+00	b	campaign b-c1	1018	6828744
b-ad1	ad b-ad1	2026-02-13	2026-02-13 08:00:00+00	b	campaign b-c1	1380	8970000
b-ad1	ad b-ad1	2026-02-14	2026-02-14 08:00:00+00	b	campaign b-c1	1628	9904752
b-ad1	ad b-ad1	2026-02-15	2026-02-15 08:00:00+00	b	campaign b-c1	1269	7984548
b-ad1	ad b-ad1	2026-02-16	2026-02-16 08:00:00+00	b	campaign b-c1	1154	7501000
b-ad1	ad b-ad1	2026-02-17	2026-02-17 08:00:00+00	b	campaign b-c1	976	6242496
b-ad1	ad b-ad1	2026-02-18	2026-02-18 08:00:00+00	b	campaign b-c1	1097	6959368
b-ad1	ad b-ad1	2026-02-19	2026-02-19 08:00:00+00	b	campaign b-c1	995	6312280
b-ad1	ad b-ad1	2026-02-20	2026-02-20 08:00:00+00	b	campaign b-c1	1406	9431448
b-ad1	ad b-ad1	2026-02-21	2026-02-21 08:00:00+00	b	campaign b-c1	1448	9110816
b-ad1	ad b-ad1	2026-02-22	2026-02-22 08:00:00+00	b	campaign b-c1	1607	10194808
b-ad1	ad b-ad1	2026-02-23	2026-02-23 08:00:00+00	b	campaign b-c1	883	5418088
b-ad1	ad b-ad1	2026-02-24	2026-02-24 08:00:00+00	b	campaign b-c1	1079	7125716
b-ad1	ad b-ad1	2026-02-25	2026-02-25 08:00:00+00	b	campaign b-c1	1064	6528704
b-ad1	ad b-ad1	2026-02-26	2026-02-26 08:00:00+00	b	campaign b-c1	1147	6978348
b-ad1	ad b-ad1	2026-02-27	2026-02-27 08:00:00+00	b	campaign b-c1	1143	7429500
b-ad1	ad b-ad1	2026-02-28	2026-02-28 08:00:00+00	b	campaign b-c1	1643	10850372
b-ad1	ad b-ad1	2026-03-01	2026-03-01 08:00:00+00	b	campaign b-c1	1537	9590880
b-ad2	ad b-ad2	2026-01-31	2026-01-31 08:00:00+00	b	campaign b-c2	356	2425072
b-ad2	ad b-ad2	2026-02-01	2026-02-01 08:00:00+00	b	campaign b-c2	284	1905072
b-ad2	ad b-ad2	2026-02-02	2026-02-02 08:00:00+00	b	campaign b-c2	221	1447992
b-ad2	ad b-ad2	2026-02-03	2026-02-03 08:00:00+00	b	campaign b-c2	189	1218672
b-ad2	ad b-ad2	2026-02-04	2026-02-04 08:00:00+00	b	campaign b-c2	209	1336764
b-ad2	ad b-ad2	2026-02-05	2026-02-05 08:00:00+00	b	campaign b-c2	241	1503840
b-ad2	ad b-ad2	2026-02-06	2026-02-06 08:00:00+00	b	campaign b-c2	262	1689376
b-ad2	ad b-ad2	2026-02-07	2026-02-07 08:00:00+00	b	campaign b-c2	339	2185872
b-ad2	ad b-ad2	2026-02-08	2026-02-08 08:00:00+00	b	campaign b-c2	275	1844700
b-ad2	ad b-ad2	2026-02-09	2026-02-09 08:00:00+00	b	campaign b-c2	204	1336608
b-ad2	ad b-ad2	2026-02-10	2026-02-10 08:00:00+00	b	campaign b-c2	231	1489488
b-ad2	ad b-ad2	2026-02-11	2026-02-11 08:00:00+00	b	campaign b-c2	214	1457768
b-ad2	ad b-ad2	2026-02-12	2026-02-12 08:00:00+00	b	campaign b-c2	248	1624896
b-ad2	ad b-ad2	2026-02-13	2026-02-13 08:00:00+00	b	campaign b-c2	296	1939392
b-ad2	ad b-ad2	2026-02-14	2026-02-14 08:00:00+00	b	campaign b-c2	304	1896960
b-ad2	ad b-ad2	2026-02-15	2026-02-15 08:00:00+00	b	campaign b-c2	262	1634880
b-ad2	ad b-ad2	2026-02-16	2026-02-16 08:00:00+00	b	campaign b-c2	217	1354080
b-ad2	ad b-ad2	2026-02-17	2026-02-17 08:00:00+00	b	campaign b-c2	247	1644032
b-ad2	ad b-ad2	2026-02-18	2026-02-18 08:00:00+00	b	campaign b-c2	258	1650168
b-ad2	ad b-ad2	2026-02-19	2026-02-19 08:00:00+00	b	campaign b-c2	236	1595360
b-ad2	ad b-ad2	2026-02-20	2026-02-20 08:00:00+00	b	campaign b-c2	327	2142504
b-ad2	ad b-ad2	2026-02-21	2026-02-21 08:00:00+00	b	campaign b-c2	369	2360124
b-ad2	ad b-ad2	2026-02-22	2026-02-22 08:00:00+00	b	campaign b-c2	272	1725568
b-ad2	ad b-ad2	2026-02-23	2026-02-23 08:00:00+00	b	campaign b-c2	239	1528644
b-ad2	ad b-ad2	2026-02-24	2026-02-24 08:00:00+00	b	campaign b-c2	209	1336764
b-ad2	ad b-ad2	2026-02-25	2026-02-25 08:00:00+00	b	campaign b-c2	235	1600820
b-ad2	ad b-ad2	2026-02-26	2026-02-26 08:00:00+00	b	campaign b-c2	230	1530880
b-ad2	ad b-ad2	2026-02-27	2026-02-27 08:00:00+00	b	campaign b-c2	250	1638000
b-ad2	ad b-ad2	2026-02-28	2026-02-28 08:00:00+00	b	campaign b-c2	291	1861236
b-ad2	ad b-ad2	2026-03-01	2026-03-01 08:00:00+00	b	campaign b-c2	278	1879280
a-ad1	ad a-ad1	2026-03-02	2026-03-02 08:00:00+00	a	campaign a-c1	651	4062240
a-ad1	ad a-ad1	2026-03-03	2026-03-03 08:00:00+00	a	campaign a-c1	576	3564288
a-ad1	ad a-ad1	2026-03-04	2026-03-04 08:00:00+00	a	campaign a-c1	603	3856788
a-ad1	ad a-ad1	2026-03-05	2026-03-05 08:00:00+00	a	campaign a-c1	686	4244968
a-ad1	ad a-ad1	2026-03-06	2026-03-06 08:00:00+00	a	campaign a-c1	753	4737876
a-ad1	ad a-ad1	2026-03-07	2026-03-07 08:00:00+00	a	campaign a-c1	856	5385952
a-ad1	ad a-ad1	2026-03-08	2026-03-08 08:00:00+00	a	campaign a-c1	915	5471700
a-ad1	ad a-ad1	2026-03-09	2026-03-09 07:00:00+00	a	campaign a-c1	537	3183336
a-ad1	ad a-ad1	2026-03-10	2026-03-10 07:00:00+00	a	campaign a-c1	679	4166344
a-ad2	ad a-ad2	2026-03-02	2026-03-02 08:00:00+00	a	campaign a-c2	12400	52228800
a-ad2	ad a-ad2	2026-03-03	2026-03-03 08:00:00+00	a	campaign a-c2	12013	51223432
a-ad2	ad a-ad2	2026-03-04	2026-03-04 08:00:00+00	a	campaign a-c2	12143	54934932
a-ad2	ad a-ad2	2026-03-05	2026-03-05 08:00:00+00	a	campaign a-c2	16334	66250704
a-ad2	ad a-ad2	2026-03-06	2026-03-06 08:00:00+00	a	campaign a-c2	16064	71002880
a-ad2	ad a-ad2	2026-03-07	2026-03-07 08:00:00+00	a	campaign a-c2	18651	79527864
a-ad2	ad a-ad2	2026-03-08	2026-03-08 08:00:00+00	a	campaign a-c2	16858	77142208
a-ad2	ad a-ad2	2026-03-09	2026-03-09 07:00:00+00	a	campaign a-c2	11467	46510152
a-ad2	ad a-ad2	2026-03-10	2026-03-10 07:00:00+00	a	campaign a-c2	14334	65592384
a-ad1	ad a-ad1	2026-01-01	2026-01-01 08:00:00+00	a	campaign a-c1	767	4506892
a-ad1	ad a-ad1	2026-01-02	2026-01-02 08:00:00+00	a	campaign a-c1	737	4790500
a-ad1	ad a-ad1	2026-01-03	2026-01-03 08:00:00+00	a	campaign a-c1	1082	6920472
a-ad1	ad a-ad1	2026-01-04	2026-01-04 08:00:00+00	a	campaign a-c1	773	4863716
a-ad1	ad a-ad1	2026-01-05	2026-01-05 08:00:00+00	a	campaign a-c1	689	4120220
a-ad1	ad a-ad1	2026-01-06	2026-01-06 08:00:00+00	a	campaign a-c1	569	3580148
a-ad1	ad a-ad1	2026-01-07	2026-01-07 08:00:00+00	a	campaign a-c1	582	3722472
a-ad1	ad a-ad1	2026-01-08	2026-01-08 08:00:00+00	a	campaign a-c1	833	4894708
a-ad1	ad a-ad1	2026-01-09	2026-01-09 08:00:00+00	a	campaign a-c1	886	5482568
a-ad1	ad a-ad1	2026-01-10	2026-01-10 08:00:00+00	a	campaign a-c1	922	5657392
a-ad1	ad a-ad1	2026-01-11	2026-01-11 08:00:00+00	a	campaign a-c1	835	5166980
a-ad1	ad a-ad1	2026-01-12	2026-01-12 08:00:00+00	a	campaign a-c1	721	4461548
a-ad1	ad a-ad1	2026-01-13	2026-01-13 08:00:00+00	a	campaign a-c1	634	3758352
a-ad1	ad a-ad1	2026-01-14	2026-01-14 08:00:00+00	a	campaign a-c1	711	4177836
a-ad1	ad a-ad1	2026-01-15	2026-01-15 08:00:00+00	a	campaign a-c1	730	4479280
a-ad1	ad a-ad1	2026-01-16	2026-01-16 08:00:00+00	a	campaign a-c1	795	5084820
a-ad1	ad a-ad1	2026-01-17	2026-01-17 08:00:00+00	a	campaign a-c1	1035	6458400
a-ad1	ad a-ad1	2026-01-18	2026-01-18 08:00:00+00	a	campaign a-c1	897	5830500
a-ad1	ad a-ad1	2026-01-19	2026-01-19 08:00:00+00	a	campaign a-c1	588	3822000
a-ad1	ad a-ad1	2026-01-20	2026-01-20 08:00:00+00	a	campaign a-c1	550	3546400
a-ad1	ad a-ad1	2026-01-21	2026-01-21 08:00:00+00	a	campaign a-c1	738	4566744
a-ad1	ad a-ad1	2026-01-22	2026-01-22 08:00:00+00	a	campaign a-c1	634	3725384
a-ad1	ad a-ad1	2026-01-23	2026-01-23 08:00:00+00	a	campaign a-c1	869	5241808
a-ad1	ad a-ad1	2026-01-24	2026-01-24 08:00:00+00	a	campaign a-c1	856	5474976
a-ad1	ad a-ad1	2026-01-25	2026-01-25 08:00:00+00	a	campaign a-c1	835	5080140
a-ad1	ad a-ad1	2026-01-26	2026-01-26 08:00:00+00	a	campaign a-c1	676	3972176
a-ad1	ad a-ad1	2026-01-27	2026-01-27 08:00:00+00	a	campaign a-c1	595	3619980
a-ad1	ad a-ad1	2026-01-28	2026-01-28 08:00:00+00	a	campaign a-c1	657	4031352
a-ad1	ad a-ad1	2026-01-29	2026-01-29 08:00:00+00	a	campaign a-c1	627	3879876
a-ad1	ad a-ad1	2026-01-30	2026-01-30 08:00:00+00	a	campaign a-c1	737	4675528
a-ad2	ad a-ad2	2026-01-01	2026-01-01 08:00:00+00	a	campaign a-c2	14000	65520000
a-ad2	ad a-ad2	2026-01-02	2026-01-02 08:00:00+00	a	campaign a-c2	18159	78374244
a-ad2	ad a-ad2	2026-01-03	2026-01-03 08:00:00+00	a	campaign a-c2	21429	94716180
a-ad2	ad a-ad2	2026-01-04	2026-01-04 08:00:00+00	a	campaign a-c2	21353	87718124
a-ad2	ad a-ad2	2026-01-05	2026-01-05 08:00:00+00	a	campaign a-c2	11600	48256000
a-ad2	ad a-ad2	2026-01-06	2026-01-06 08:00:00+00	a	campaign a-c2	12149	56857320
a-ad2	ad a-ad2	2026-01-07	2026-01-07 08:00:00+00	a	campaign a-c2	14429	60024640
a-ad2	ad a-ad2	2026-01-08	2026-01-08 08:00:00+00	a	campaign a-c2	17423	80633644
a-ad2	ad a-ad2	2026-01-09	2026-01-09 08:00:00+00	a	campaign a-c2	19382	78613392
a-ad2	ad a-ad2	2026-01-10	2026-01-10 08:00:00+00	a	campaign a-c2	18255	76890060
a-ad2	ad a-ad2	2026-01-11	2026-01-11 08:00:00+00	a	campaign a-c2	17794	74948328
a-ad2	ad a-ad2	2026-01-12	2026-01-12 08:00:00+00	a	campaign a-c2	14800	62337600
a-ad2	ad a-ad2	2026-01-13	2026-01-13 08:00:00+00	a	campaign a-c2	13651	60337420
a-ad2	ad a-ad2	2026-01-14	2026-01-14 08:00:00+00	a	campaign a-c2	14429	58524024
a-ad2	ad a-ad2	2026-01-15	2026-01-15 08:00:00+00	a	campaign a-c2	13378	61217728
a-ad2	ad a-ad2	2026-01-16	2026-01-16 08:00:00+00	a	campaign a-c2	18683	75778248
a-ad2	ad a-ad2	2026-01-17	2026-01-17 08:00:00+00	a	campaign a-c2	21033	90778428
a-ad2	ad a-ad2	2026-01-18	2026-01-18 08:00:00+00	a	campaign a-c2	15921	64575576
a-ad2	ad a-ad2	2026-01-19	2026-01-19 08:00:00+00	a	campaign a-c2	13600	63648000
a-ad2	ad a-ad2	2026-01-20	2026-01-20 08:00:00+00	a	campaign a-c2	15016	66370720
a-ad2	ad a-ad2	2026-01-21	2026-01-21 08:00:00+00	a	campaign a-c2	14429	60774948
a-ad2	ad a-ad2	2026-01-22	2026-01-22 08:00:00+00	a	campaign a-c2	14778	67624128
a-ad2	ad a-ad2	2026-01-23	2026-01-23 08:00:00+00	a	campaign a-c2	18159	84984120
a-ad2	ad a-ad2	2026-01-24	2026-01-24 08:00:00+00	a	campaign a-c2	21628	89972480
a-ad2	ad a-ad2	2026-01-25	2026-01-25 08:00:00+00	a	campaign a-c2	20417	95551560
a-ad2	ad a-ad2	2026-01-26	2026-01-26 08:00:00+00	a	campaign a-c2	12267	53582256
a-ad2	ad a-ad2	2026-01-27	2026-01-27 08:00:00+00	a	campaign a-c2	12149	53698580
a-ad2	ad a-ad2	2026-01-28	2026-01-28 08:00:00+00	a	campaign a-c2	15572	71257472
a-ad2	ad a-ad2	2026-01-29	2026-01-29 08:00:00+00	a	campaign a-c2	14000	57512000
a-ad2	ad a-ad2	2026-01-30	2026-01-30 08:00:00+00	a	campaign a-c2	17810	82424680
a-ad1	ad a-ad1	2026-01-31	2026-01-31 08:00:00+00	a	campaign a-c1	800	4825600
a-ad1	ad a-ad1	2026-02-01	2026-02-01 08:00:00+00	a	campaign a-c1	1021	6317948
a-ad1	ad a-ad1	2026-02-02	2026-02-02 08:00:00+00	a	campaign a-c1	664	4246944
a-ad1	ad a-ad1	2026-02-03	2026-02-03 08:00:00+00	a	campaign a-c1	731	4485416
a-ad1	ad a-ad1	2026-02-04	2026-02-04 08:00:00+00	a	campaign a-c1	718	4256304
a-ad1	ad a-ad1	2026-02-05	2026-02-05 08:00:00+00	a	campaign a-c1	796	5091216
a-ad1	ad a-ad1	2026-02-06	2026-02-06 08:00:00+00	a	campaign a-c1	828	5166720
a-ad1	ad a-ad1	2026-02-07	2026-02-07 08:00:00+00	a	campaign a-c1	978	5848440
a-ad1	ad a-ad1	2026-02-08	2026-02-08 08:00:00+00	a	campaign a-c1	861	5283096
a-ad1	ad a-ad1	2026-02-09	2026-02-09 08:00:00+00	a	campaign a-c1	670	4145960
a-ad1	ad a-ad1	2026-02-10	2026-02-10 08:00:00+00	a	campaign a-c1	621	3971916
a-ad1	ad a-ad1	2026-02-11	2026-02-11 08:00:00+00	a	campaign a-c1	765	4932720
a-ad1	ad a-ad1	2026-02-12	2026-02-12 08:00:00+00	a	campaign a-c1	811	4934124
a-ad1	ad a-ad1	2026-02-13	2026-02-13 08:00:00+00	a	campaign a-c1	720	4567680
a-ad1	ad a-ad1	2026-02-14	2026-02-14 08:00:00+00	a	campaign a-c1	969	5794620
a-ad1	ad a-ad1	2026-02-15	2026-02-15 08:00:00+00	a	campaign a-c1	888	5587296
a-ad1	ad a-ad1	2026-02-16	2026-02-16 08:00:00+00	a	campaign a-c1	645	3924180
a-ad1	ad a-ad1	2026-02-17	2026-02-17 08:00:00+00	a	campaign a-c1	744	4797312
a-ad1	ad a-ad1	2026-02-18	2026-02-18 08:00:00+00	a	campaign a-c1	603	3605940
a-ad1	ad a-ad1	2026-02-19	2026-02-19 08:00:00+00	a	campaign a-c1	767	4905732
a-ad1	ad a-ad1	2026-02-20	2026-02-20 08:00:00+00	a	campaign a-c1	952	5593952
a-ad1	ad a-ad1	2026-02-21	2026-02-21 08:00:00+00	a	campaign a-c1	865	5262660
a-ad1	ad a-ad1	2026-02-22	2026-02-22 08:00:00+00	a	campaign a-c1	1004	6473792
a-ad1	ad a-ad1	2026-02-23	2026-02-23 08:00:00+00	a	campaign a-c1	689	4120220
a-ad1	ad a-ad1	2026-02-24	2026-02-24 08:00:00+00	a	campaign a-c1	582	3661944
a-ad1	ad a-ad1	2026-02-25	2026-02-25 08:00:00+00	a	campaign a-c1	779	4617912
a-ad1	ad a-ad1	2026-02-26	2026-02-26 08:00:00+00	a	campaign a-c1	730	4631120
a-ad1	ad a-ad1	2026-02-27	2026-02-27 08:00:00+00	a	campaign a-c1	919	5877924
a-ad1	ad a-ad1	2026-02-28	2026-02-28 08:00:00+00	a	campaign a-c1	913	5459740
a-ad1	ad a-ad1	2026-03-01	2026-03-01 08:00:00+00	a	campaign a-c1	924	5909904
a-ad2	ad a-ad2	2026-01-31	2026-01-31 08:00:00+00	a	campaign a-c2	18453	74845368
a-ad2	ad a-ad2	2026-02-01	2026-02-01 08:00:00+00	a	campaign a-c2	18731	84739044
a-ad2	ad a-ad2	2026-02-02	2026-02-02 08:00:00+00	a	campaign a-c2	14534	65751816
a-ad2	ad a-ad2	2026-02-03	2026-02-03 08:00:00+00	a	campaign a-c2	12559	56816916
a-ad2	ad a-ad2	2026-02-04	2026-02-04 08:00:00+00	a	campaign a-c2	15572	64779520
a-ad2	ad a-ad2	2026-02-05	2026-02-05 08:00:00+00	a	campaign a-c2	15089	65124124
a-ad2	ad a-ad2	2026-02-06	2026-02-06 08:00:00+00	a	campaign a-c2	15715	72729020
a-ad2	ad a-ad2	2026-02-07	2026-02-07 08:00:00+00	a	campaign a-c2	21628	97845072
b-ad1	ad b-ad1	2026-03-02	2026-03-02 08:00:00+00	b	campaign b-c1	1144	6960096
b-ad1	ad b-ad1	2026-03-03	2026-03-03 08:00:00+00	b	campaign b-c1	966	5877144
b-ad1	ad b-ad1	2026-03-04	2026-03-04 08:00:00+00	b	campaign b-c1	1140	7113600
b-ad1	ad b-ad1	2026-03-05	2026-03-05 08:00:00+00	b	campaign b-c1	1030	6802120
b-ad1	ad b-ad1	2026-03-06	2026-03-06 08:00:00+00	b	campaign b-c1	1301	8591804
b-ad1	ad b-ad1	2026-03-07	2026-03-07 08:00:00+00	b	campaign b-c1	1448	9035520
b-ad1	ad b-ad1	2026-03-08	2026-03-08 08:00:00+00	b	campaign b-c1	1198	7475520
b-ad1	ad b-ad1	2026-03-09	2026-03-09 07:00:00+00	b	campaign b-c1	863	5609500
b-ad1	ad b-ad1	2026-03-10	2026-03-10 07:00:00+00	b	campaign b-c1	1089	7248384
b-ad2	ad b-ad2	2026-03-02	2026-03-02 08:00:00+00	b	campaign b-c2	206	1403272
b-ad2	ad b-ad2	2026-03-03	2026-03-03 08:00:00+00	b	campaign b-c2	216	1460160
b-ad2	ad b-ad2	2026-03-04	2026-03-04 08:00:00+00	b	campaign b-c2	202	1344512
b-ad2	ad b-ad2	2026-03-05	2026-03-05 08:00:00+00	b	campaign b-c2	263	1682148
b-ad2	ad b-ad2	2026-03-06	2026-03-06 08:00:00+00	b	campaign b-c2	299	2052336
b-ad2	ad b-ad2	2026-03-07	2026-03-07 08:00:00+00	b	campaign b-c2	339	2326896
b-ad2	ad b-ad2	2026-03-08	2026-03-08 08:00:00+00	b	campaign b-c2	351	2318004
b-ad2	ad b-ad2	2026-03-09	2026-03-09 07:00:00+00	b	campaign b-c2	239	1503788
b-ad2	ad b-ad2	2026-03-10	2026-03-10 07:00:00+00	b	campaign b-c2	224	1479296
b-ad1	ad b-ad1	2026-01-01	2026-01-01 08:00:00+00	b	campaign b-c1	1053	6625476
b-ad1	ad b-ad1	2026-01-02	2026-01-02 08:00:00+00	b	campaign b-c1	1406	9358336
b-ad1	ad b-ad1	2026-01-03	2026-01-03 08:00:00+00	b	campaign b-c1	1269	8116524
b-ad1	ad b-ad1	2026-01-04	2026-01-04 08:00:00+00	b	campaign b-c1	1212	7751952
b-ad1	ad b-ad1	2026-01-05	2026-01-05 08:00:00+00	b	campaign b-c1	1013	6321120
b-ad1	ad b-ad1	2026-01-06	2026-01-06 08:00:00+00	b	campaign b-c1	894	5718024
b-ad1	ad b-ad1	2026-01-07	2026-01-07 08:00:00+00	b	campaign b-c1	989	6017076
b-ad1	ad b-ad1	2026-01-08	2026-01-08 08:00:00+00	b	campaign b-c1	1077	6552468
b-ad1	ad b-ad1	2026-01-09	2026-01-09 08:00:00+00	b	campaign b-c1	1196	7774000
b-ad1	ad b-ad1	2026-01-10	2026-01-10 08:00:00+00	b	campaign b-c1	1687	10965500
b-ad1	ad b-ad1	2026-01-11	2026-01-11 08:00:00+00	b	campaign b-c1	1339	8146476
b-ad1	ad b-ad1	2026-01-12	2026-01-12 08:00:00+00	b	campaign b-c1	1094	6997224
b-ad1	ad b-ad1	2026-01-13	2026-01-13 08:00:00+00	b	campaign b-c1	935	6223360
b-ad1	ad b-ad1	2026-01-14	2026-01-14 08:00:00+00	b	campaign b-c1	1000	6656000
b-ad1	ad b-ad1	2026-01-15	2026-01-15 08:00:00+00	b	campaign b-c1	1112	7228000
b-ad1	ad b-ad1	2026-01-16	2026-01-16 08:00:00+00	b	campaign b-c1	1261	7737496
b-ad1	ad b-ad1	2026-01-17	2026-01-17 08:00:00+00	b	campaign b-c1	1628	10751312
b-ad1	ad b-ad1	2026-01-18	2026-01-18 08:00:00+00	b	campaign b-c1	1410	8578440
b-ad1	ad b-ad1	2026-01-19	2026-01-19 08:00:00+00	b	campaign b-c1	983	6389500
b-ad1	ad b-ad1	2026-01-20	2026-01-20 08:00:00+00	b	campaign b-c1	945	6093360
b-ad1	ad b-ad1	2026-01-21	2026-01-21 08:00:00+00	b	campaign b-c1	1021	6689592
b-ad1	ad b-ad1	2026-01-22	2026-01-22 08:00:00+00	b	campaign b-c1	1100	6692400
b-ad1	ad b-ad1	2026-01-23	2026-01-23 08:00:00+00	b	campaign b-c1	1130	7286240
b-ad1	ad b-ad1	2026-01-24	2026-01-24 08:00:00+00	b	campaign b-c1	1404	8541936
b-ad1	ad b-ad1	2026-01-25	2026-01-25 08:00:00+00	b	campaign b-c1	1551	10162152
b-ad1	ad b-ad1	2026-01-26	2026-01-26 08:00:00+00	b	campaign b-c1	993	6093048
b-ad1	ad b-ad1	2026-01-27	2026-01-27 08:00:00+00	b	campaign b-c1	904	5970016
b-ad1	ad b-ad1	2026-01-28	2026-01-28 08:00:00+00	b	campaign b-c1	1118	7441408
b-ad1	ad b-ad1	2026-01-29	2026-01-29 08:00:00+00	b	campaign b-c1	1065	6479460
b-ad1	ad b-ad1	2026-01-30	2026-01-30 08:00:00+00	b	campaign b-c1	1327	8487492
b-ad2	ad b-ad2	2026-01-01	2026-01-01 08:00:00+00	b	campaign b-c2	291	1891500
b-ad2	ad b-ad2	2026-01-02	2026-01-02 08:00:00+00	b	campaign b-c2	279	1755468
b-ad2	ad b-ad2	2026-01-03	2026-01-03 08:00:00+00	b	campaign b-c2	310	2047240
b-ad2	ad b-ad2	2026-01-04	2026-01-04 08:00:00+00	b	campaign b-c2	311	2118532
b-ad2	ad b-ad2	2026-01-05	2026-01-05 08:00:00+00	b	campaign b-c2	213	1462032
b-ad2	ad b-ad2	2026-01-06	2026-01-06 08:00:00+00	b	campaign b-c2	196	1253616
b-ad2	ad b-ad2	2026-01-07	2026-01-07 08:00:00+00	b	campaign b-c2	261	1669356
b-ad2	ad b-ad2	2026-01-08	2026-01-08 08:00:00+00	b	campaign b-c2	258	1636752
b-ad2	ad b-ad2	2026-01-09	2026-01-09 08:00:00+00	b	campaign b-c2	301	1878240
b-ad2	ad b-ad2	2026-01-10	2026-01-10 08:00:00+00	b	campaign b-c2	320	2113280
b-ad2	ad b-ad2	2026-01-11	2026-01-11 08:00:00+00	b	campaign b-c2	296	1908608
b-ad2	ad b-ad2	2026-01-12	2026-01-12 08:00:00+00	b	campaign b-c2	224	1502592
b-ad2	ad b-ad2	2026-01-13	2026-01-13 08:00:00+00	b	campaign b-c2	220	1372800
b-ad2	ad b-ad2	2026-01-14	2026-01-14 08:00:00+00	b	campaign b-c2	226	1516008
b-ad2	ad b-ad2	2026-01-15	2026-01-15 08:00:00+00	b	campaign b-c2	228	1434576
b-ad2	ad b-ad2	2026-01-16	2026-01-16 08:00:00+00	b	campaign b-c2	253	1657656
b-ad2	ad b-ad2	2026-01-17	2026-01-17 08:00:00+00	b	campaign b-c2	349	2395536
b-ad2	ad b-ad2	2026-01-18	2026-01-18 08:00:00+00	b	campaign b-c2	320	2196480
b-ad2	ad b-ad2	2026-01-19	2026-01-19 08:00:00+00	b	campaign b-c2	217	1466920
b-ad2	ad b-ad2	2026-01-20	2026-01-20 08:00:00+00	b	campaign b-c2	227	1475500
b-ad2	ad b-ad2	2026-01-21	2026-01-21 08:00:00+00	b	campaign b-c2	240	1535040
b-ad2	ad b-ad2	2026-01-22	2026-01-22 08:00:00+00	b	campaign b-c2	253	1605032
b-ad2	ad b-ad2	2026-01-23	2026-01-23 08:00:00+00	b	campaign b-c2	293	2011152
b-ad2	ad b-ad2	2026-01-24	2026-01-24 08:00:00+00	b	campaign b-c2	317	2109952
b-ad2	ad b-ad2	2026-01-25	2026-01-25 08:00:00+00	b	campaign b-c2	299	1990144
b-ad2	ad b-ad2	2026-01-26	2026-01-26 08:00:00+00	b	campaign b-c2	193	1204320
b-ad2	ad b-ad2	2026-01-27	2026-01-27 08:00:00+00	b	campaign b-c2	233	1526616
b-ad2	ad b-ad2	2026-01-28	2026-01-28 08:00:00+00	b	campaign b-c2	261	1723644
b-ad2	ad b-ad2	2026-01-29	2026-01-29 08:00:00+00	b	campaign b-c2	248	1547520
b-ad2	ad b-ad2	2026-01-30	2026-01-30 08:00:00+00	b	campaign b-c2	316	2021136
a-ad2	ad a-ad2	2026-02-08	2026-02-08 08:00:00+00	a	campaign a-c2	17794	78649480
a-ad2	ad a-ad2	2026-02-09	2026-02-09 08:00:00+00	a	campaign a-c2	14534	64240280
a-ad2	ad a-ad2	2026-02-10	2026-02-10 08:00:00+00	a	campaign a-c2	13651	58917716
a-ad2	ad a-ad2	2026-02-11	2026-02-11 08:00:00+00	a	campaign a-c2	15715	71911840
a-ad2	ad a-ad2	2026-02-12	2026-02-12 08:00:00+00	a	campaign a-c2	17578	79522872
a-ad2	ad a-ad2	2026-02-13	2026-02-13 08:00:00+00	a	campaign a-c2	15889	71881836
a-ad2	ad a-ad2	2026-02-14	2026-02-14 08:00:00+00	a	campaign a-c2	18453	83481372
a-ad2	ad a-ad2	2026-02-15	2026-02-15 08:00:00+00	a	campaign a-c2	18918	83617560
a-ad2	ad a-ad2	2026-02-16	2026-02-16 08:00:00+00	a	campaign a-c2	15200	67184000
a-ad2	ad a-ad2	2026-02-17	2026-02-17 08:00:00+00	a	campaign a-c2	15426	72193680
a-ad2	ad a-ad2	2026-02-18	2026-02-18 08:00:00+00	a	campaign a-c2	15715	68643120
a-ad2	ad a-ad2	2026-02-19	2026-02-19 08:00:00+00	a	campaign a-c2	17267	72728604
a-ad2	ad a-ad2	2026-02-20	2026-02-20 08:00:00+00	a	campaign a-c2	19905	85909980
a-ad2	ad a-ad2	2026-02-21	2026-02-21 08:00:00+00	a	campaign a-c2	16866	78055848
a-ad2	ad a-ad2	2026-02-22	2026-02-22 08:00:00+00	a	campaign a-c2	18356	82088032
a-ad2	ad a-ad2	2026-02-23	2026-02-23 08:00:00+00	a	campaign a-c2	13867	62734308
a-ad2	ad a-ad2	2026-02-24	2026-02-24 08:00:00+00	a	campaign a-c2	13242	61972560
a-ad2	ad a-ad2	2026-02-25	2026-02-25 08:00:00+00	a	campaign a-c2	13143	60825804
a-ad2	ad a-ad2	2026-02-26	2026-02-26 08:00:00+00	a	campaign a-c2	16489	75453664
a-ad2	ad a-ad2	2026-02-27	2026-02-27 08:00:00+00	a	campaign a-c2	15889	67750696
a-ad2	ad a-ad2	2026-02-28	2026-02-28 08:00:00+00	a	campaign a-c2	19048	86173152
a-ad2	ad a-ad2	2026-03-01	2026-03-01 08:00:00+00	a	campaign a-c2	16296	71180928
\.
COPY snapchat_ads.campaigns (id, name, ad_account_id, removed_at) FROM stdin;
b-c1	campaign b-c1	b	\N
b-c2	campaign b-c2	b	\N
a-c1	campaign a-c1	a	\N
a-c2	campaign a-c2	a	\N
\.
ALTER TABLE ONLY snapchat_ads._tap_runs
    ADD CONSTRAINT _tap_runs_pkey PRIMARY KEY (run, stream);
ALTER TABLE ONLY snapchat_ads._tap_state
    ADD CONSTRAINT _tap_state_pkey PRIMARY KEY (stream, parent);
ALTER TABLE ONLY snapchat_ads.ad_stats_daily
    ADD CONSTRAINT ad_stats_daily_pkey PRIMARY KEY (id, start_time);
ALTER TABLE ONLY snapchat_ads.campaigns
    ADD CONSTRAINT campaigns_pkey PRIMARY KEY (id);
CREATE INDEX ad_stats_daily_ad_account_id_start_time_idx ON snapchat_ads.ad_stats_daily USING btree (ad_account_id, start_time);
CREATE INDEX campaigns_ad_account_id_idx ON snapchat_ads.campaigns USING btree (ad_account_id);
