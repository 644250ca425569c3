# Daily notes, by the number of the working day in `work.yaml` that each is for.
2: |
  - Paired with [[Tanvi]] on the manifest bug
  - [x] Send the on-call rota to ops #admin
  - [ ] Renew the staging certificate
6: |
  ## Stand-up
  - Demoed the **estimate endpoint** to the mobile team
  - Lunch with [[Imran]]
9: |
  - Interviewed a candidate for the data team #hiring
  - [x] Renew the staging certificate
11: |
  - Wrote up the customs outage for [[Tanvi]]
  - [ ] Ask Bhiwandi for the production key
