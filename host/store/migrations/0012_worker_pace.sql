-- For the operator's page. `pace` and `ceiling` are requests a minute: those made, and those that politeness allowed.
ALTER TABLE workers ADD COLUMN pages_waiting BIGINT NOT NULL DEFAULT 0;
ALTER TABLE workers ADD COLUMN pace BIGINT NOT NULL DEFAULT 0;
ALTER TABLE workers ADD COLUMN ceiling BIGINT NOT NULL DEFAULT 0;
